/* Two plain baselines: a depth-first search for Zip with a flood fill, and Knuth's dancing links. */
#include <string.h>

enum { MOST_CELLS = 1024 };
static int area, last_number, paths;
static int number_at[MOST_CELLS], neighbours[MOST_CELLS][4], degree[MOST_CELLS];
static char visited[MOST_CELLS];

static int reaches_the_rest(int from, int unvisited) {
  char seen[MOST_CELLS];
  int stack[MOST_CELLS], top = 0, reached = 0;
  memcpy(seen, visited, area);
  stack[top++] = from;
  while (top) {
    int cell = stack[--top];
    for (int i = 0; i < degree[cell]; i++) {
      int next = neighbours[cell][i];
      if (seen[next]) continue;
      seen[next] = 1;
      reached++;
      stack[top++] = next;
    }
  }
  return reached == unvisited;
}

static void walk(int cell, int met, int unvisited) {
  if (number_at[cell] && number_at[cell] != ++met) return;
  if (met == last_number) {
    paths += unvisited == 0;
    return;
  }
  visited[cell] = 1;
  if (reaches_the_rest(cell, unvisited)) {
    for (int i = 0; i < degree[cell] && paths < 2; i++) {
      if (!visited[neighbours[cell][i]]) walk(neighbours[cell][i], met, unvisited - 1);
    }
  }
  visited[cell] = 0;
}

static void join(int a, int b, const int* walls, int wall_count) {
  for (int i = 0; i < wall_count; i++) {
    if (walls[2 * i] == a && walls[2 * i + 1] == b) return;
  }
  neighbours[a][degree[a]++] = b;
  neighbours[b][degree[b]++] = a;
}

/* Up to 2. */
int count_paths(int width, int height, const int* numbers, int number_count, const int* walls, int wall_count) {
  area = width * height;
  last_number = number_count;
  paths = 0;
  for (int cell = 0; cell < area; cell++) number_at[cell] = degree[cell] = 0;
  for (int i = 0; i < number_count; i++) number_at[numbers[i]] = i + 1;
  for (int cell = 0; cell < area; cell++) {
    if (cell % width + 1 < width) join(cell, cell + 1, walls, wall_count);
    if (cell + width < area) join(cell, cell + width, walls, wall_count);
  }
  walk(numbers[0], 0, area - 1);
  return paths;
}

enum { MOST_NODES = 100000 };
static int left[MOST_NODES], right[MOST_NODES], up[MOST_NODES], down[MOST_NODES], item_of[MOST_NODES], size[MOST_NODES];

static void cover(int item) {
  right[left[item]] = right[item];
  left[right[item]] = left[item];
  for (int row = down[item]; row != item; row = down[row]) {
    for (int node = right[row]; node != row; node = right[node]) {
      down[up[node]] = down[node];
      up[down[node]] = up[node];
      size[item_of[node]]--;
    }
  }
}

static void uncover(int item) {
  for (int row = up[item]; row != item; row = up[row]) {
    for (int node = left[row]; node != row; node = left[node]) {
      down[up[node]] = up[down[node]] = node;
      size[item_of[node]]++;
    }
  }
  right[left[item]] = left[right[item]] = item;
}

static int dance(void) {
  if (right[0] == 0) return 1;
  int best = right[0], count = 0;
  for (int item = right[0]; item; item = right[item]) {
    if (size[item] < size[best]) best = item;
  }
  cover(best);
  for (int row = down[best]; row != best; row = down[row]) {
    for (int node = right[row]; node != row; node = right[node]) cover(item_of[node]);
    count += dance();
    for (int node = left[row]; node != row; node = left[node]) uncover(item_of[node]);
  }
  uncover(best);
  return count;
}

/* Each option is its items, counted from 0, and then -1. */
int count_covers(int items, const int* options, int length) {
  for (int item = 0; item <= items; item++) {
    left[item] = item ? item - 1 : items;
    right[item] = (item + 1) % (items + 1);
    up[item] = down[item] = item;
    size[item] = 0;
  }
  int node = items + 1, first = node;
  for (int at = 0; at < length; at++) {
    if (options[at] < 0) {
      left[first] = node - 1;
      right[node - 1] = first;
      first = node;
      continue;
    }
    int item = item_of[node] = options[at] + 1;
    left[node] = node - 1;
    right[node] = node + 1;
    up[node] = up[item];
    down[node] = item;
    down[up[item]] = node;
    up[item] = node++;
    size[item]++;
  }
  return dance();
}
