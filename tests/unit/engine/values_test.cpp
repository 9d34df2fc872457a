#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "engine/kernel/run_error.hpp"
#include "engine/kernel/transaction.hpp"
#include "engine/kernel/value.hpp"

namespace simrun::engine {
namespace {

using Numbers = std::vector<EntityNumber>;

double number_in(const char* text) {
    return Value::string(text).number();
}

TEST(Value, AnIntegerThatDoesNotFitBecomesReal) {
    EXPECT_TRUE(Value::integer(2147483647).is_integer());
    EXPECT_TRUE(Value::integer(-2147483648.0).is_integer());
    EXPECT_EQ(Value::integer(2147483648.0).type(), Value::Type::real);
    EXPECT_EQ(Value::integer(-2147483649.0).type(), Value::Type::real);
    EXPECT_EQ(Value::real(1).type(), Value::Type::real);
}

TEST(Value, AStringCountsAsItsLeadingNumber) {
    EXPECT_EQ(number_in(" \t12 cows"), 12);
    EXPECT_EQ(number_in("-2.5e2x"), -250);
    EXPECT_EQ(number_in("+.5"), 0.5);
    EXPECT_EQ(number_in("3e"), 3);
    EXPECT_EQ(number_in("1,5"), 1);
    for (const char* word : {"", " ", "-", ".", "--1", "cows", "inf", "nan", "0x10"}) {
        EXPECT_EQ(number_in(word), 0) << word;
    }
    EXPECT_THROW(number_in("1e999"), RunError);
}

TEST(Value, ANumberPrintsWithUpToSixteenDigits) {
    EXPECT_EQ(Value::integer(-2147483648.0).text(), "-2147483648");
    EXPECT_EQ(Value::real(1).text(), "1");
    EXPECT_EQ(Value::real(-0.0).text(), "0");
    EXPECT_EQ(Value::real(21.271724598).text(), "21.271724598");
    EXPECT_EQ(Value::real(3.336705800000003).text(), "3.336705800000003");
    EXPECT_EQ(Value::real(0.1 + 0.2).text(), "0.3");
}

TEST(Value, UnspecifiedCanBeCopiedButNotUsed) {
    Value value = Value::integer(1);
    value = Value();
    EXPECT_FALSE(value.is_specified());
    EXPECT_FALSE(value.is_number());
    EXPECT_THROW(static_cast<void>(value.number()), RunError);
    EXPECT_THROW(static_cast<void>(value.text()), RunError);
}

TEST(Value, AStringHasASizeLimit) {
    EXPECT_NO_THROW(Value::string(std::string(max_string_bytes, 'x')));
    EXPECT_THROW(Value::string(std::string(max_string_bytes + 1, 'x')), RunError);
}

// A slot may be assigned to itself.
TEST(Value, CopiesOfAStringOutliveEachOther) {
    std::mt19937 random(1);
    std::vector<Value> values(6, Value::integer(0));
    std::vector<std::string> texts(6, "0");
    for (int step = 0; step < 5000; ++step) {
        const std::size_t to = random() % values.size();
        const std::size_t from = random() % values.size();
        if (random() % 4 == 0) {
            texts[to] = std::to_string(step);
            values[to] = random() % 3 == 0 ? Value::integer(step) : Value::string(texts[to]);
        } else {
            texts[to] = texts[from];
            values[to] = values[from];
        }
        ASSERT_TRUE(std::ranges::equal(values, texts, {}, &Value::text));
    }
}

Numbers report_order(const Parameters& parameters) {
    Numbers numbers;
    for (const Parameters::Parameter& parameter : parameters.in_report_order()) {
        numbers.push_back(parameter.number);
    }
    return numbers;
}

Parameters used_in_order(const Numbers& numbers) {
    Parameters parameters;
    for (const EntityNumber number : numbers) {
        parameters[number] = Value::integer(number);
    }
    return parameters;
}

TEST(Parameters, AMissingOneStartsAtZero) {
    Parameters parameters;
    EXPECT_EQ(parameters.find(5), nullptr);
    EXPECT_TRUE(parameters[5].is_integer());
    EXPECT_EQ(parameters.find(5)->number(), 0);
    parameters.clear();
    EXPECT_EQ(parameters.find(5), nullptr);
}

TEST(Parameters, TheFirstThreeAreListedByNumberAndTheRestByLastUse) {
    Parameters parameters = used_in_order({3, 10001, 4, 1, 10000});
    EXPECT_EQ(report_order(parameters), (Numbers{1, 3, 10000, 4, 10001}));
    parameters.find(10001);
    EXPECT_EQ(report_order(parameters), (Numbers{1, 3, 10001, 10000, 4}));
}

TEST(Parameters, ACopyStartsWithItsParentsOrderReversed) {
    Parameters copy = used_in_order({9});
    copy.inherit(used_in_order({2, 1, 5, 6, 7}));
    EXPECT_EQ(report_order(copy), (Numbers{1, 2, 5, 6, 7}));
    copy.find(6);
    EXPECT_EQ(report_order(copy), (Numbers{1, 2, 6, 5, 7}));
    Parameters grandchild;
    grandchild.inherit(copy);
    EXPECT_EQ(report_order(grandchild), (Numbers{1, 2, 7, 5, 6}));
}

// Long lists are searched in another way than short ones.
TEST(Parameters, AgreeWithAMoveToFrontList) {
    std::mt19937 random(1);
    Parameters parameters;
    std::map<EntityNumber, double> values;
    Numbers order;
    for (int step = 0; step < 2000; ++step) {
        const auto number = static_cast<EntityNumber>(4 + random() % (1 + step / 40));
        ASSERT_EQ(parameters[number].number(), values[number]);
        parameters[number] = Value::real(values[number] = step);
        std::erase(order, number);
        order.insert(order.begin(), number);
        if (random() % 10 == 0) {
            parameters.inherit(Parameters(parameters));
            std::ranges::reverse(order);
        }
        ASSERT_EQ(report_order(parameters), order);
    }
}

}  // namespace
}  // namespace simrun::engine
