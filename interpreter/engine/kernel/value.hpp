// What a parameter, savevalue, matrix cell or name holds: an integer, a real, a string or nothing.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <utility>

#include "engine/kernel/text.hpp"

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
        return {is_small(number) || number == -largest_small - 1 ? Type::integer : Type::real, number};
    }
    static Value string(std::string text);
    // The type is integer or real, and the number must suit it.
    Value(Type type, double number) : content_{number}, type_(type) {}

    // True if it suits either type, fraction apart.
    static bool is_small(double number) { return std::abs(number) <= largest_small; }
    // Of two numbers: integer if both are, or else real. If either is no number, the result is none either.
    static Type common_type(const Value& a, const Value& b) {
        return static_cast<Type>(static_cast<std::uint8_t>(a.type_) | static_cast<std::uint8_t>(b.type_));
    }

    [[gnu::always_inline]] Value(const Value& other) : content_(other.content_), type_(other.type_) {
        if (type_ == Type::string) [[unlikely]] {
            ++content_.text->owners;
        }
    }
    Value(Value&& other) noexcept : content_(other.content_), type_(std::exchange(other.type_, Type::unspecified)) {}
    [[gnu::always_inline]] Value& operator=(const Value& other) { return *this = Value(other); }
    [[gnu::always_inline]] Value& operator=(Value&& other) noexcept {
        const Content content = other.content_;
        const Type type = std::exchange(other.type_, Type::unspecified);
        if (type_ == Type::string) [[unlikely]] {
            release(content_.text);
        }
        content_ = content;
        type_ = type;
        return *this;
    }
    [[gnu::always_inline]] ~Value() {
        if (type_ == Type::string) [[unlikely]] {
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
    // For a caller that has checked the type.
    [[nodiscard]] double plain_number() const { return content_.number; }
    [[nodiscard]] std::string text() const;
    // Of a string: the same, with no copy.
    [[nodiscard]] const Text& shared_text() const { return *content_.text; }
    struct LeadingNumber {
        double number = 0;
        bool is_all = false;  // there is nothing else in the string but spaces
    };
    // Of a value that is no number.
    [[nodiscard]] LeadingNumber leading_number() const;

private:
    union Content {
        double number;
        Text* text;
    };

    static constexpr double largest_small = std::numeric_limits<std::int32_t>::max();

    [[nodiscard, gnu::cold]] double converted_number() const;
    [[nodiscard]] bool spells_integer() const;
    static void release(Text* text);

    Content content_{0};
    Type type_ = Type::unspecified;
};

// A run-time error if a string of that many bytes would be beyond the limit.
void check_string_size(double bytes);

}  // namespace simrun::engine
