#pragma once

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/base/record.hpp"
#include "engine/base/shared_array.hpp"
#include "engine/tasks/parallel_for.hpp"
#include "io/hdf5/columns.hpp"

/// Any record in HDF5, laid out so that h5py and R can read it:
///
///     number, text, enum    an attribute; an enum by its name
///     record                a group with a member for each field
///     optional              its value, or nothing
///     vector                a column
///
/// A column of numbers, texts or enums is a dataset. One of records is a group with a column for each field. One of
/// vectors or of optionals is a group with the column `values` and the dataset `offsets`, where each row's values
/// start.
///
/// A type is stored in another way by overloads of `store` and `load` in this namespace.
namespace recna::io::hdf5 {

template <class T>
concept Number = std::is_arithmetic_v<T>;

/// Calls `visit(name, get)` for each field, where `get(record)` is a reference to that field.
template <Record T, class Visit>
void for_each_field(Visit visit) {
  [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    (visit(
         field_name(T::field_names, Index), [](auto& record) -> auto& { return std::get<Index>(record.fields()); }),
     ...);
  }
  (std::make_index_sequence<std::tuple_size_v<decltype(std::declval<T&>().fields())>>{});
}

/// A pointer to what `get` finds in each row.
template <class Rows, class Get>
auto pointers_to(Rows& rows, Get get) {
  std::vector<std::remove_reference_t<decltype(get(rows.front()))>*> cells;
  cells.reserve(rows.size());
  for (auto& row : rows) cells.push_back(&get(row));
  return cells;
}

/// The values of a row that holds any number of them.
template <class T>
std::span<const T> list_of(const std::vector<T>& list) {
  return list;
}

template <class T>
std::span<const T> list_of(const std::optional<T>& list) {
  return list ? std::span<const T>(&*list, 1) : std::span<const T>();
}

/// Makes room in such a row, as far as it can hold `size` values.
template <class T>
std::span<T> resize_list(std::vector<T>& list, std::size_t size) {
  list.resize(size);
  return list;
}

template <class T>
std::span<T> resize_list(std::optional<T>& list, std::size_t size) {
  return size == 0 ? std::span<T>() : std::span<T>(&list.emplace(), 1);
}

template <class T>
void store_column(const Group& group, std::string_view name, const std::vector<const T*>& rows) {
  if constexpr (Number<T>) {
    std::vector<std::conditional_t<std::is_same_v<T, bool>, std::uint8_t, T>> values(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) values[i] = *rows[i];
    write_numbers(group, name, element_of<T>, std::as_bytes(std::span(values)));
  } else if constexpr (NamedEnum<T> || std::is_same_v<T, std::string>) {
    std::vector<std::string_view> texts(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if constexpr (NamedEnum<T>) {
        texts[i] = name_of(*rows[i]);
      } else {
        texts[i] = *rows[i];
      }
    }
    write_texts(group, name, texts);
  } else if constexpr (Record<T>) {
    const Group table = group.add_group(name);
    for_each_field<T>([&](std::string_view field, auto get) {
      store_column(table, field,
                   pointers_to(
                       rows, [&](const T* row) -> auto& { return get(*row); }));
    });
  } else {
    std::vector<std::int64_t> offsets{0};
    for (const T* row : rows) offsets.push_back(offsets.back() + std::ssize(list_of(*row)));
    const Group lists = group.add_group(name);
    write_numbers(lists, "offsets", element_of<std::int64_t>, std::as_bytes(std::span(offsets)));
    store_list_values(lists, rows, offsets.back());
  }
}

template <class List>
void store_list_values(const Group& lists, const std::vector<const List*>& rows, std::size_t count) {
  using Value = typename List::value_type;
  std::vector<std::conditional_t<Number<Value>, Value, const Value*>> values;
  values.reserve(count);
  if constexpr (Number<Value>) {
    for (const List* row : rows) values.insert(values.end(), list_of(*row).begin(), list_of(*row).end());
    write_numbers(lists, "values", element_of<Value>, std::as_bytes(std::span(values)));
  } else {
    for (const List* row : rows) {
      for (const Value& value : list_of(*row)) values.push_back(&value);
    }
    store_column(lists, "values", values);
  }
}

template <class T>
std::size_t column_length(const Group& group, std::string_view name) {
  if constexpr (Number<T> || NamedEnum<T> || std::is_same_v<T, std::string>) {
    return vector_length(group, name);
  } else if constexpr (Record<T>) {
    using First = std::remove_cvref_t<decltype(std::get<0>(std::declval<T&>().fields()))>;
    return column_length<First>(group.group(name), field_name(T::field_names, 0));
  } else {
    return std::max<std::size_t>(1, vector_length(group.group(name), "offsets")) - 1;
  }
}

template <class T>
void load_column(const Group& group, std::string_view name, const std::vector<T*>& rows) {
  if constexpr (Number<T>) {
    std::vector<std::conditional_t<std::is_same_v<T, bool>, std::uint8_t, T>> values(rows.size());
    read_numbers(group, name, element_of<T>, std::as_writable_bytes(std::span(values)));
    for (std::size_t i = 0; i < rows.size(); ++i) *rows[i] = static_cast<T>(values[i]);
  } else if constexpr (NamedEnum<T> || std::is_same_v<T, std::string>) {
    std::vector<std::string> texts = read_texts(group, name, rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if constexpr (NamedEnum<T>) {
        *rows[i] = static_cast<T>(enum_index(group, name, texts[i], enum_names(T{})));
      } else {
        *rows[i] = std::move(texts[i]);
      }
    }
  } else if constexpr (Record<T>) {
    const Group table = group.group(name);
    for_each_field<T>([&](std::string_view field, auto get) {
      load_column(table, field,
                  pointers_to(
                      rows, [&](T * row) -> auto& { return get(*row); }));
    });
  } else {
    using Value = typename T::value_type;
    const Group lists = group.group(name);
    const auto offsets = read_offsets(lists, rows.size(), column_length<Value>(lists, "values"));
    std::vector<Value*> values;
    values.reserve(offsets.back());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (Value& value : resize_list(*rows[i], offsets[i + 1] - offsets[i])) values.push_back(&value);
    }
    load_column(lists, "values", values);
  }
}

template <Record T>
void store_fields(const Group& group, const T& record) {
  for_each_field<T>([&](std::string_view name, auto get) { store(group, name, get(record)); });
}

/// Only an optional field may be absent.
template <Record T>
void load_fields(const Group& group, T& record) {
  std::vector<std::function<void()>> jobs;
  for_each_field<T>(
      [&](std::string_view name, auto get) { jobs.emplace_back([&, name, get] { load(group, name, get(record)); }); });
  side_by_side(jobs);
}

template <class T>
void store(const Group& group, std::string_view name, const T& value) {
  if constexpr (Number<T>) {
    group.write_attribute(name, element_of<T>, &value);
  } else if constexpr (NamedEnum<T>) {
    group.write_text(name, name_of(value));
  } else if constexpr (std::is_same_v<T, std::string>) {
    group.write_text(name, value);
  } else if constexpr (Record<T>) {
    store_fields(group.add_group(name), value);
  } else if constexpr (requires { value.has_value(); }) {
    if (value) store(group, name, *value);
  } else if constexpr (requires { value.span(); }) {
    store(group, name, value.span());
  } else if constexpr (Number<typename T::value_type>) {
    write_numbers(group, name, element_of<typename T::value_type>, std::as_bytes(std::span(value)));
  } else {
    store_column(group, name, pointers_to(value, std::identity{}));
  }
}

template <class T>
void load(const Group& group, std::string_view name, T& value) {
  if constexpr (Number<T>) {
    std::conditional_t<std::is_same_v<T, bool>, std::uint8_t, T> number{};
    group.read_attribute(name, element_of<T>, &number);
    value = static_cast<T>(number);
  } else if constexpr (NamedEnum<T>) {
    value = static_cast<T>(enum_index(group, name, group.read_text(name), enum_names(value)));
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = group.read_text(name);
  } else if constexpr (Record<T>) {
    load_fields(group.group(name), value);
  } else if constexpr (requires { value.has_value(); }) {
    if (group.has(name)) load(group, name, value.emplace());
  } else if constexpr (requires { value.span(); }) {
    std::vector<typename decltype(value.span())::value_type> values;
    load(group, name, values);
    value = T(std::move(values));
  } else {
    value.resize(column_length<typename T::value_type>(group, name));
    if constexpr (Number<typename T::value_type>) {
      read_numbers(group, name, element_of<typename T::value_type>, std::as_writable_bytes(std::span(value)));
    } else {
      load_column(group, name, pointers_to(value, std::identity{}));
    }
  }
}

template <Record T>
void write_record(const std::filesystem::path& path, Format format, const T& record) {
  File file = File::create(path, format);
  store_fields(file.root(), record);
  file.close();
}

template <Record T>
[[nodiscard]] T read_record(const std::filesystem::path& path, Format format) {
  T record;
  load_fields(File::open(path, {&format, 1}).root(), record);
  return record;
}

}  // namespace recna::io::hdf5
