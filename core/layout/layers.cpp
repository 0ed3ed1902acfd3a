#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <ranges>
#include <vector>

#include "core/layout/layout.h"
#include "core/layout/sheet.h"

namespace sw {
namespace {

// A branch with more slack than this is drawn at its user, not at its fork. A mask that every block of a
// transformer reshapes then needs one lane and not one for each block.
constexpr int kLocalSlack = 16;

// Calls `visit(node, layer)` in order for each node that has inputs, with the first layer below them all.
template <typename Visit>
void forEachEarliestLayer(const Sheet& sheet, Visit visit) {
  for (size_t e = 0; e < sheet.edges.size();) {
    const uint32_t node = sheet.edges[e].target;
    int earliest = 0;
    for (; e < sheet.edges.size() && sheet.edges[e].target == node; ++e) {
      earliest = std::max(earliest, sheet.items[sheet.edges[e].source].first_layer + 1);
    }
    visit(node, earliest);
  }
}

// Real models leave hundreds of unused inputs and dead operators. Side by side they would make the picture far too
// wide, so the parts other than the largest go on shelves, one below another.
void shelveLooseParts(Sheet& sheet) {
  constexpr uint32_t kLeastPerShelf = 4;
  std::vector<uint32_t> parts(sheet.node_count);
  std::iota(parts.begin(), parts.end(), 0);
  const auto part_of = [&](uint32_t node) {
    for (; parts[node] != node; node = parts[node]) parts[node] = parts[parts[node]];
    return node;
  };
  uint32_t count = sheet.node_count;
  for (const LayoutEdge& edge : sheet.edges) {
    const uint32_t a = part_of(edge.source);
    const uint32_t b = part_of(edge.target);
    parts[std::max(a, b)] = std::min(a, b);
    count -= a != b ? 1 : 0;
  }
  if (count <= kLeastPerShelf + 1) return;

  std::vector<int> depths(sheet.node_count, 0);
  for (uint32_t node = 0; node < sheet.node_count; ++node) {
    int& depth = depths[part_of(node)];
    depth = std::max(depth, sheet.items[node].first_layer + 1);
  }
  const auto largest = static_cast<uint32_t>(std::ranges::max_element(depths) - depths.begin());
  const uint32_t per_shelf = std::max(kLeastPerShelf, static_cast<uint32_t>(std::sqrt(count)) / 2);
  std::vector<int> tops(sheet.node_count, 0);
  int top = 0;
  int bottom = 0;
  for (uint32_t node = 0, shelved = 0; node < sheet.node_count; ++node) {
    if (parts[node] == node && node != largest) {
      if (shelved++ % per_shelf == 0) top = bottom;
      tops[node] = top;
      bottom = std::max(bottom, top + depths[node]);
    }
    sheet.items[node].first_layer += tops[part_of(node)];
  }
}

void addLanes(Sheet& sheet) {
  std::vector<uint32_t> first_port(sheet.node_count + 1, 0);
  for (const LayoutEdge& edge : sheet.edges) {
    first_port[edge.source + 1] = std::max(first_port[edge.source + 1], edge.result + 1);
  }
  for (uint32_t node = 0; node < sheet.node_count; ++node) first_port[node + 1] += first_port[node];
  std::vector<uint32_t> port_lanes(first_port.back(), Sheet::kNone);

  sheet.edge_lanes.assign(sheet.edges.size(), Sheet::kNone);
  for (uint32_t e = 0; e < sheet.edges.size(); ++e) {
    const LayoutEdge& edge = sheet.edges[e];
    const int first = sheet.items[edge.source].first_layer + 1;
    const int last = sheet.items[edge.target].first_layer - 1;
    if (last < first) continue;
    uint32_t& lane = port_lanes[first_port[edge.source] + edge.result];
    if (lane == Sheet::kNone) {
      lane = static_cast<uint32_t>(sheet.items.size());
      sheet.items.push_back({.first_layer = first, .last_layer = last, .main_edge = e});
    } else if (last > sheet.items[lane].last_layer) {
      sheet.items[lane].last_layer = last;
      sheet.items[lane].main_edge = e;
    }
    sheet.edge_lanes[e] = lane;
  }
}

}  // namespace

void assignLayers(Sheet& sheet) {
  auto& items = sheet.items;
  forEachEarliestLayer(sheet, [&](uint32_t node, int earliest) { items[node].first_layer = earliest; });

  // Sink everything to just above its first user, which puts inputs and weights beside their consumers.
  std::vector<bool> used(sheet.node_count, false);
  for (const LayoutEdge& edge : std::views::reverse(sheet.edges)) {
    int& layer = items[edge.source].first_layer;
    const int latest = items[edge.target].first_layer - 1;
    layer = used[edge.source] ? std::min(layer, latest) : latest;
    used[edge.source] = true;
  }

  // Lift short branches back to their fork, so that parallel ones start side by side.
  forEachEarliestLayer(sheet, [&](uint32_t node, int earliest) {
    if (items[node].first_layer - earliest <= kLocalSlack) items[node].first_layer = earliest;
  });

  shelveLooseParts(sheet);
  for (Sheet::Item& item : items) {
    item.last_layer = item.first_layer;
    sheet.layer_count = std::max(sheet.layer_count, item.first_layer + 1);
  }
  addLanes(sheet);
}

}  // namespace sw
