// Regions against parallel lines, as a transport problem.
//
// Each region must send the stars that it needs to the lines, each line must receive what it needs,
// and a region can send a line no more than fit in the cells that they share. A solution is such a
// transport. So if there is none, the position is impossible; and a pair that carries nothing in
// every transport has only dots. Search needs exponential time to see either.
#pragma once
#include <algorithm>
#include <cstring>

#include "../search.hpp"

namespace checkers {

class Transport {
 public:
  int supply[32], demand[32];

  INLINE explicit Transport(int n) : n(n) {
    std::fill_n(spare, n, 0);
    std::fill_n(senders, n, 0);
  }

  INLINE void connect(int region, int line, int fit) {
    int sent = std::min({fit, supply[region], demand[line]});
    supply[region] -= sent, demand[line] -= sent;
    limit[region][line] = fit;
    carry(region, line, sent);
  }

  INLINE bool solve() {
    for (int region = 0; region < n; region++)
      while (supply[region] > 0)
        if (!augment(region)) return false;
    return true;
  }

  // For each region, the lines that it reaches in no transport. Another transport differs from
  // this one by cycles, so an unused pair is usable only if the line leads back to the region.
  INLINE void find_idle(Line* idle) const {
    Line leads[32];
    for (int line = 0; line < n; line++) {
      leads[line] = Line{1} << line;
      for (Line regions = senders[line]; regions;) leads[line] |= spare[pop_lowest(regions)];
    }
    for (int via = 0; via < n; via++) {
      Line onward = leads[via];
      for (int line = 0; line < n; line++) leads[line] |= onward & -(leads[line] >> via & 1);
    }
    Line used[32] = {};
    for (int line = 0; line < n; line++)
      for (Line regions = senders[line]; regions;) used[pop_lowest(regions)] |= Line{1} << line;
    for (int region = 0; region < n; region++) {
      idle[region] = 0;
      for (Line lines = spare[region] & ~used[region]; lines;) {
        int line = pop_lowest(lines);
        if (!(leads[line] & used[region])) idle[region] |= Line{1} << line;
      }
    }
  }

 private:
  INLINE void carry(int region, int line, int amount) {
    flow[region][line] = amount;
    spare[region] = (spare[region] & ~(Line{1} << line)) | Line(amount < limit[region][line]) << line;
    senders[line] = (senders[line] & ~(Line{1} << region)) | Line(amount > 0) << region;
  }

  INLINE bool augment(int source) {
    int queue[32] = {source}, size = 1, from_region[32], from_line[32];
    Line seen_regions = Line{1} << source, seen_lines = 0;
    for (int head = 0; head < size; head++)
      for (Line lines = spare[queue[head]] & ~seen_lines; lines;) {
        int line = pop_lowest(lines);
        seen_lines |= Line{1} << line;
        from_region[line] = queue[head];
        if (demand[line] > 0) {
          demand[line]--, supply[source]--;
          for (;;) {
            int region = from_region[line];
            carry(region, line, flow[region][line] + 1);
            if (region == source) return true;
            line = from_line[region];
            carry(region, line, flow[region][line] - 1);
          }
        }
        for (Line regions = senders[line] & ~seen_regions; regions;)
          from_line[queue[size++] = pop_lowest(regions)] = line;
        seen_regions |= senders[line];
      }
    return false;
  }

  int n;
  int8_t flow[32][32], limit[32][32];
  Line spare[32], senders[32];  // lines that a region can send more to; regions that feed a line
};

}  // namespace checkers
