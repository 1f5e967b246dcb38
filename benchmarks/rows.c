/* The baseline in C: Star Battle row by row, pruning on columns and regions. */
#include <stdint.h>
#include <string.h>

typedef struct {
  int n, k, boards, regions[16];
  long cap, count, nodes, most_nodes;
  uint8_t region[16][32][32], column_need[32], need[16][32];
  uint32_t cells[16][32][32]; /* of a region, in a row */
  uint8_t room[16][33][32];   /* stars that fit in a region, from a row down */
  uint32_t painted[32], rows[32], *out;
} Grid;

static void fill_row(Grid *g, int row, uint32_t full);

static void place(Grid *g, int row, int left, uint32_t free, uint32_t due, uint32_t full) {
  if (!left) {
    if (!due) fill_row(g, row + 1, full);
    return;
  }
  while (free && g->count < g->cap && g->nodes < g->most_nodes) {
    int column = __builtin_ctz(free);
    uint32_t bit = 1u << column;
    if (due & (bit - 1)) return;
    free ^= bit;
    uint32_t rest = free & ~(bit << 1);
    g->nodes++;
    for (int b = 0; b < g->boards; b++) {
      int region = g->region[b][row][column];
      if (!--g->need[b][region]) rest &= ~g->cells[b][row][region];
    }
    g->rows[row] |= bit;
    uint32_t filled = --g->column_need[column] ? 0 : bit;
    place(g, row, left - 1, rest, due & ~bit, full | filled);
    g->column_need[column]++;
    g->rows[row] ^= bit;
    for (int b = 0; b < g->boards; b++) g->need[b][g->region[b][row][column]]++;
  }
}

static void fill_row(Grid *g, int row, uint32_t full) {
  int n = g->n;
  if (row == n) {
    if (g->out) memcpy(g->out + g->count * n, g->rows, 4 * n);
    g->count++;
    return;
  }
  uint32_t above = row ? g->rows[row - 1] : 0, due = 0;
  uint32_t free = g->painted[row] & ~(full | above | above << 1 | above >> 1);
  for (int b = 0; b < g->boards; b++)
    for (int region = 0; region < n; region++) {
      if (g->need[b][region] > g->room[b][row][region]) return;
      if (!g->need[b][region]) free &= ~g->cells[b][row][region];
    }
  if (2 * g->k > n - row) /* a column that can't wait for the next row */
    for (int column = 0; column < n; column++) due |= (uint32_t)(2 * g->column_need[column] > n - row) << column;
  if (!(due & ~free)) place(g, row, g->k, free, due, full);
}

/* `shapes` has n, k and the number of boards for each puzzle; `counts` gets -1 where nodes ran out. */
long solve_all(int puzzles, const int *shapes, const char *text, long cap, long most_nodes, long *counts, uint32_t *out) {
  static Grid g;
  long nodes = 0;
  for (int p = 0; p < puzzles; p++) {
    int n = g.n = shapes[3 * p];
    g.k = shapes[3 * p + 1], g.boards = 0, g.cap = cap, g.count = g.nodes = 0, g.most_nodes = most_nodes, g.out = out;
    memset(g.column_need, g.k, 32);
    for (int board = 0; board < shapes[3 * p + 2]; board++, text += n * n) {
      int b = g.boards, regions = 0;
      uint8_t number[128] = {0};
      memset(g.cells[b], 0, n * sizeof g.cells[b][0]);
      for (int row = 0; row < n; row++) {
        g.painted[row] = 0;
        for (int column = 0; column < n; column++) {
          int label = text[row * n + column] & 127;
          if (label == '*') continue;
          if (!number[label]) number[label] = ++regions;
          g.region[b][row][column] = number[label] - 1;
          g.cells[b][row][number[label] - 1] |= 1u << column;
          g.painted[row] |= 1u << column;
        }
      }
      memset(g.need[b], g.k, 32), memset(g.room[b][n], 0, 32);
      for (int row = n - 1; row >= 0; row--)
        for (int region = 0; region < n; region++) {
          int fit = g.room[b][row + 1][region];
          for (uint32_t left = g.cells[b][row][region], here = 0; left && (int)here < g.k; here++, fit++) left &= ~((left & -left) * 3);
          g.room[b][row][region] = fit < g.k ? fit : g.k;
        }
      g.boards += regions > 1;
    }
    fill_row(&g, 0, 0);
    counts[p] = g.count < cap && g.nodes >= most_nodes ? -1 : g.count;
    nodes += g.nodes;
  }
  return nodes;
}
