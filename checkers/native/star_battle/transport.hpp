// The transport problem of counting.hpp: regions supply stars, lines demand them, and each pair has a capacity.
//
// It is solved as a maximum flow: greedily at first, and then by augmenting paths. Supply and demand have the same sum,
// so when every region has sent its stars, every line has received its own.
#pragma once
#include <algorithm>
#include <cstdint>

#include "../bits.hpp"

namespace checkers::star_battle {

class Transport {
 public:
  // There are `side` regions, and as many lines.
  INLINE Transport(int side, const int8_t* supplies, const int8_t* demands) : side(side) {
    std::fill_n(lines_with_room, side, 0);
    std::fill_n(senders, side, 0);
    for (int i = 0; i < side; i++) {
      supply[i] = supplies[i];
      demand[i] = demands[i];
    }
  }

  // Lets the region send to the line, and at once sends all that it can.
  INLINE void connect(int region, int line, int most_stars) {
    int sent = std::min({most_stars, supply[region], demand[line]});
    supply[region] -= sent;
    demand[line] -= sent;
    capacity[region][line] = most_stars;
    set_flow(region, line, sent);
  }

  // False if there is no transport.
  INLINE bool solve() {
    for (int region = 0; region < side; region++) {
      while (supply[region] > 0) {
        if (!send_one_more(region)) return false;
      }
    }
    return true;
  }

  // After solve(): for each region, the connected lines to which it sends nothing in any transport. Another transport
  // differs from this one by cycles, so an unused pair is usable only if the line leads back to the region.
  INLINE void find_unusable(Line* unusable_lines) const {
    Line leads_to[MAX_SIDE];
    find_reachable_lines(leads_to);
    Line used_lines[MAX_SIDE] = {};
    for (int line = 0; line < side; line++) {
      for (Line regions = senders[line]; regions;) used_lines[pop_lowest(regions)] |= bit(line);
    }
    for (int region = 0; region < side; region++) {
      unusable_lines[region] = 0;
      for (Line unused = lines_with_room[region] & ~used_lines[region]; unused;) {
        int line = pop_lowest(unused);
        bool leads_back = (leads_to[line] & used_lines[region]) != 0;
        if (!leads_back) unusable_lines[region] |= bit(line);
      }
    }
  }

 private:
  // How a breadth-first search came to each line and region.
  struct Trail {
    int region_before[MAX_SIDE];  // by line
    int line_before[MAX_SIDE];    // by region
  };

  INLINE void set_flow(int region, int line, int stars) {
    flow[region][line] = stars;
    lines_with_room[region] = (lines_with_room[region] & ~bit(line)) | bit_if(stars < capacity[region][line], line);
    senders[line] = (senders[line] & ~bit(region)) | bit_if(stars > 0, region);
  }

  // Looks for an augmenting path. It goes from a region to a line with room, and from a line whose demand is met back
  // to a region that could send its star elsewhere, until it comes to a line that still demands one.
  INLINE bool send_one_more(int source) {
    Trail trail;
    int queue[MAX_SIDE] = {source};
    int queue_size = 1;
    Line seen_regions = bit(source);
    Line seen_lines = 0;
    for (int head = 0; head < queue_size; head++) {
      int region = queue[head];
      for (Line lines = lines_with_room[region] & ~seen_lines; lines;) {
        int line = pop_lowest(lines);
        seen_lines |= bit(line);
        trail.region_before[line] = region;
        if (demand[line] > 0) {
          send_along(trail, source, line);
          return true;
        }
        for (Line regions = senders[line] & ~seen_regions; regions;) {
          int sender = pop_lowest(regions);
          trail.line_before[sender] = line;
          queue[queue_size++] = sender;
        }
        seen_regions |= senders[line];
      }
    }
    return false;
  }

  // Follows the trail back from `line`. Each region on the way moves one star to the line after it.
  INLINE void send_along(const Trail& trail, int source, int line) {
    supply[source]--;
    demand[line]--;
    while (true) {
      int region = trail.region_before[line];
      set_flow(region, line, flow[region][line] + 1);
      if (region == source) return;
      line = trail.line_before[region];
      set_flow(region, line, flow[region][line] - 1);
    }
  }

  // A line leads to another if one of its senders has room to send there instead, and so on.
  INLINE void find_reachable_lines(Line* leads_to) const {
    for (int line = 0; line < side; line++) {
      leads_to[line] = bit(line);
      for (Line regions = senders[line]; regions;) leads_to[line] |= lines_with_room[pop_lowest(regions)];
    }
    for (int via = 0; via < side; via++) {  // Warshall's transitive closure
      Line onward = leads_to[via];
      for (int line = 0; line < side; line++) leads_to[line] |= onward & mask_if_set<Line>(leads_to[line], via);
    }
  }

  int supply[MAX_SIDE];  // what each region has yet to send
  int demand[MAX_SIDE];  // what each line has yet to receive
  int side;
  int8_t flow[MAX_SIDE][MAX_SIDE];      // by region and line
  int8_t capacity[MAX_SIDE][MAX_SIDE];  // by region and line
  Line lines_with_room[MAX_SIDE];       // for each region, the lines to which it can send more
  Line senders[MAX_SIDE];               // for each line, the regions that send it a star
};

}  // namespace checkers::star_battle
