// Many short lists that never change, in one block of memory.
#pragma once
#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

namespace checkers::learning {

template <class Item>
class Lists {
 public:
  Lists() = default;

  // `fill` is called twice, and must call its argument with the same lists and items each time.
  template <class Fill>
  Lists(size_t count, Fill fill) : starts(count + 2) {
    fill([&](size_t list, Item) { starts[list + 2]++; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    items.resize(starts.back());
    fill([&](size_t list, Item item) { items[starts[list + 1]++] = item; });
  }

  // Also sorts each list.
  void drop_repeats() {
    int from = 0, kept = 0;
    for (size_t list = 1; list + 1 < starts.size(); list++) {
      auto first = items.begin() + from, last = items.begin() + starts[list];
      from = starts[list];
      std::sort(first, last);
      for (last = std::unique(first, last); first != last;) items[kept++] = *first++;
      starts[list] = kept;
    }
  }

  std::span<const Item> operator[](size_t list) const {
    return {items.data() + starts[list], items.data() + starts[list + 1]};
  }

 private:
  std::vector<int> starts;
  std::vector<Item> items;
};

}  // namespace checkers::learning
