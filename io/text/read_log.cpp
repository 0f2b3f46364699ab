#include "io/text/read_log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <set>

#include "io/text/fields.hpp"

namespace recna::io {
namespace {

/// Notes are worded in the plural, and the first plural is what they count: "duplicate rows".
std::string in_singular(std::string what) {
  if (const std::size_t men = what.find("men,"); men <= 2) return what.replace(men, 3, "man");
  constexpr std::array<std::array<std::string_view, 2>, 5> irregular{{{"stretches", "stretchs"},
                                                                      {" that are ", " that is "},
                                                                      {" that fit ", " that fits "},
                                                                      {" that start ", " that starts "},
                                                                      {" their ", " its "}}};
  for (const auto& [many, one] : irregular) boost::algorithm::replace_first(what, many, one);
  const std::string closed = what + ' ';
  const std::size_t plural = std::min(closed.find("s "), closed.find("s,"));
  return plural == std::string::npos ? what : what.erase(plural, 1);
}

}  // namespace

void ReadLog::append(const ReadLog& other) {
  const auto extend = [](auto& all, const auto& more) { all.insert(all.end(), more.begin(), more.end()); };
  extend(provenance.files, other.provenance.files);
  extend(provenance.notes, other.provenance.notes);
  extend(errors, other.errors);
}

void ReadLog::throw_if_failed() const {
  if (errors.empty()) return;
  if (errors.size() == 1) throw InputError(errors.front());
  throw InputError(fmt::format("{} {} more: `recna check` lists them.", errors.front(),
                               with_commas(static_cast<double>(errors.size() - 1))));
}

std::string describe(const Note& note) {
  std::string text = note.what;
  if (note.count > 0) {
    std::string action(name_of(note.action));
    std::ranges::replace(action, '_', ' ');
    text = fmt::format("{}: {} {}", action, with_commas(static_cast<double>(note.count)),
                       note.count == 1 ? in_singular(note.what) : note.what);
  }
  std::vector<std::string> where;
  if (!note.file.empty()) where.push_back(note.file);
  if (!note.sample.empty()) where.push_back("sample " + note.sample);
  return where.empty() ? text : fmt::format("{} ({})", text, fmt::join(where, ", "));
}

std::vector<std::vector<Note>> group_notes(const std::vector<Note>& notes) {
  std::vector<std::vector<Note>> groups;
  for (const Note& note : notes) {
    auto group = std::ranges::find_if(groups, [&](const std::vector<Note>& other) {
      return other.front().action == note.action && other.front().what == note.what;
    });
    if (group == groups.end()) group = groups.emplace(group);
    group->push_back(note);
  }
  return groups;
}

Note total_of(const std::vector<Note>& group) {
  Note total{.action = group.front().action, .what = group.front().what};
  for (const Note& note : group) total.count += note.count;
  return total;
}

std::vector<std::string> summarise(const std::vector<Note>& notes) {
  std::vector<std::string> lines;
  for (const std::vector<Note>& group : group_notes(notes)) {
    Note total = total_of(group);
    for (const auto part : {&Note::file, &Note::sample}) {
      std::set<std::string> all;
      for (const Note& note : group) all.insert(note.*part);
      all.erase("");
      total.*part = some_of(std::vector(all.begin(), all.end()), 2);
    }
    lines.push_back(describe(total));
  }
  return lines;
}

}  // namespace recna::io
