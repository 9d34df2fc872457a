// What a parameter, savevalue, matrix cell or name holds: an integer, a real, a string or nothing.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <utility>

#include "namespaces.hpp"

namespace simrun::engine {

// A string that is doubled in a loop soon reaches this, and no useful string does.
inline constexpr std::size_t max_string_bytes = std::size_t{16} << 20;

class Value {
public:
    enum class Type : std::uint8_t { integer, real, unspecified, string };

    Value() = default;
    static Value real(double number) { return {Type::real, number}; }
    // A whole number. One that does not fit in 32 bits becomes a real.
    static Value integer(double number) {
        constexpr double largest = std::numeric_limits<std::int32_t>::max();
        return {number >= -largest - 1 && number <= largest ? Type::integer : Type::real, number};
    }
    static Value string(std::string text);

    Value(const Value& other) : content_(other.content_), type_(other.type_) {
        if (type_ == Type::string) {
            ++content_.text->owners;
        }
    }
    Value(Value&& other) noexcept : content_(other.content_), type_(std::exchange(other.type_, Type::unspecified)) {}
    Value& operator=(Value other) noexcept {
        std::swap(content_, other.content_);
        std::swap(type_, other.type_);
        return *this;
    }
    ~Value() {
        if (type_ == Type::string) {
            release(content_.text);
        }
    }

    [[nodiscard]] Type type() const { return type_; }
    [[nodiscard]] bool is_number() const { return type_ <= Type::real; }
    [[nodiscard]] bool is_integer() const { return type_ == Type::integer; }
    // In arithmetic, a string whose number has neither a point nor an exponent is an integer too.
    [[nodiscard]] bool acts_as_integer() const { return is_integer() || (is_string() && spells_integer()); }
    [[nodiscard]] bool is_string() const { return type_ == Type::string; }
    [[nodiscard]] bool is_specified() const { return type_ != Type::unspecified; }

    // A string counts as the number that it starts with, or else 0. UNSPECIFIED is a run-time error in both.
    [[nodiscard]] double number() const { return is_number() ? content_.number : converted_number(); }
    [[nodiscard]] std::string text() const;
    // Of a string: true if there is nothing in it but a number and spaces.
    [[nodiscard]] bool spells_number() const;

private:
    // Shared between copies, and between threads if it is a literal of the model.
    struct Text {
        std::atomic<std::size_t> owners;
        std::string characters;
    };
    union Content {
        double number;
        Text* text;
    };

    Value(Type type, double number) : content_{number}, type_(type) {}
    [[nodiscard]] double converted_number() const;
    [[nodiscard]] bool spells_integer() const;
    static void release(Text* text);

    Content content_{0};
    Type type_ = Type::unspecified;
};

// A run-time error if a string of that many bytes would be beyond the limit.
void check_string_size(double bytes);

}  // namespace simrun::engine
