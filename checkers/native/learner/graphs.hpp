// The propagator of graphs, which finds where one has fallen apart.
//
// Take the edges that may still be in use. If they leave two nodes that are on in different pieces, no solution is
// left, and a piece without such a node must stay off. Either way, the piece is the set of a cut step.
#pragma once
#include <algorithm>
#include <vector>

#include "lists.hpp"
#include "propagator.hpp"

namespace checkers::learning {

class Pieces {
 public:
  Pieces(const Rules::Graph& graph, int number)
      : graph(graph), number(number), piece_of(graph.nodes.size() + 1), arcs(piece_of.size(), [&](auto add) {
          for (Rules::Edge edge : graph.edges) {
            add(edge.a, Arc{edge.b, literal_of(edge.in_use)});
            add(edge.b, Arc{edge.a, literal_of(edge.in_use)});
          }
        }) {}

  size_t size() const { return graph.nodes.size() + graph.edges.size(); }

  // Adds cuts whose clauses fail, or else those that turn a node off. Propagation must have run to its end.
  void find_cuts(const Assignment& values, std::vector<Lemma>& cuts) {
    divide(values);
    const Piece* largest = nullptr;  // of those with a node that is on
    const Piece* smallest = nullptr;
    for (const Piece& piece : pieces) {
      if (!values.is_true(on(piece.witness))) continue;
      if (!largest || piece.size >= largest->size) largest = &piece;
      if (!smallest || piece.size < smallest->size) smallest = &piece;
    }
    if (smallest != largest) return cuts.push_back(cut(*smallest, largest->witness));
    if (!largest) return;
    for (const Piece& piece : pieces) {
      if (&piece != largest) cuts.push_back(cut(piece, largest->witness));
    }
  }

 private:
  struct Arc {
    int to;
    Literal in_use;
  };
  struct Piece {
    size_t start;  // in `members`
    size_t size;
    int witness;  // the node that has been on the longest, or else any
  };

  Literal on(int node) const { return literal_of(graph.nodes[node - 1]); }

  void divide(const Assignment& values) {
    std::ranges::fill(piece_of, 0);
    pieces.clear();
    members.clear();
    for (int first = 1; first < int(piece_of.size()); first++) {
      if (piece_of[first] == 0 && !values.is_false(on(first))) flood(first, values);
    }
  }

  void flood(int first, const Assignment& values) {
    auto age = [&](int node) { return values.is_true(on(node)) ? values.of(on(node)).position : 1 << 30; };
    Piece piece{members.size(), 0, first};
    int id = int(pieces.size()) + 1;
    piece_of[first] = id;
    members.push_back(first);
    for (size_t at = piece.start; at < members.size(); at++) {
      int node = members[at];
      if (age(node) < age(piece.witness)) piece.witness = node;
      for (Arc arc : arcs[node]) {
        if (piece_of[arc.to] != 0 || values.is_false(arc.in_use)) continue;
        piece_of[arc.to] = id;
        members.push_back(arc.to);
      }
    }
    piece.size = members.size() - piece.start;
    pieces.push_back(piece);
  }

  Lemma cut(const Piece& piece, int outside) const {
    Lemma made{'k', {number, piece.witness, outside}, {opposite(on(piece.witness)), opposite(on(outside))}};
    for (int node : std::span(members).subspan(piece.start, piece.size)) {
      made.step.push_back(node);
      for (Arc arc : arcs[node]) {
        if (piece_of[arc.to] != piece_of[node]) made.clause.push_back(arc.in_use);
      }
    }
    std::sort(made.step.begin() + 3, made.step.end());
    return made;
  }

  const Rules::Graph& graph;
  int number;
  std::vector<int> piece_of;  // by node; from 1, and 0 for a node that is off
  Lists<Arc> arcs;            // by node
  std::vector<Piece> pieces;
  std::vector<int> members;  // of each piece in turn
};

// All the graphs of a puzzle. A look at them costs as much as they are large, so large ones get fewer looks.
class Graphs : public Propagator {
 public:
  explicit Graphs(const Rules& rules) : variables(rules.variables) {
    for (const Rules::Graph& graph : rules.graphs) {
      all.emplace_back(graph, int(all.size()) + 1);
      cost += all.back().size() / SIZE_PER_ASSIGNMENT;
    }
  }

  INLINE void assigned(Literal) { assignments++; }

  // There is always a look when every variable has a value.
  void find_lemmas(const Assignment& values, std::vector<Lemma>& cuts) {
    if (assignments < next_look && values.trail.size() < variables) return;
    next_look = assignments + cost;
    for (size_t at = 0; at < all.size() && cuts.empty(); at++) all[at].find_cuts(values, cuts);
  }

 private:
  static constexpr size_t SIZE_PER_ASSIGNMENT = 16;

  std::vector<Pieces> all;
  size_t variables;
  uint64_t cost = 0;
  uint64_t assignments = 0;  // ever made
  uint64_t next_look = 0;
};

}  // namespace checkers::learning
