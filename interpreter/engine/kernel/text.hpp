// The characters of a string value. They never change, and are shared between copies of the value, and between threads
// if it is a literal of the model.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/kernel/types.hpp"

namespace simrun::engine {

// A model takes a long line apart word by word, or character by character. So where those begin is found only once.
class Text {
public:
    explicit Text(std::string bytes) : bytes_(std::move(bytes)) {}
    Text(const Text&) = delete;
    Text& operator=(const Text&) = delete;
    ~Text();

    [[nodiscard]] const std::string& bytes() const { return bytes_; }
    // In characters.
    [[nodiscard]] Count length() const;
    // All that follows so many characters.
    [[nodiscard]] std::string_view after(Count characters) const;
    // Words are counted from 1, and parted by spaces and tabs. Empty if there is no such word.
    [[nodiscard]] std::string_view word(Count number) const;

    std::atomic<std::size_t> owners = 1;

private:
    using Starts = std::vector<std::uint32_t>;

    const Starts& starts(std::atomic<const Starts*>& known, Starts (*find)(std::string_view)) const;

    std::string bytes_;
    // Each is null until it is first needed.
    mutable std::atomic<const Starts*> characters_ = nullptr;
    mutable std::atomic<const Starts*> words_ = nullptr;
};

}  // namespace simrun::engine
