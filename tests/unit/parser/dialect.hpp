// A small set of verbs with one of each shape, for the parser's tests.
#pragma once

#include "parser/parser.hpp"

namespace simrun::parser::testing {

inline Dialect test_dialect() {
    Dialect dialect;
    for (const char* verb : {"ADVANCE", "ASSIGN", "DEPART", "EXIT", "GENERATE", "INCLUDE", "QUEUE", "RELEASE", "REPORT",
                             "RETURN", "SAVEVALUE", "SEIZE", "START", "STORAGE", "TERMINATE", "TRANSFER"}) {
        dialect.verbs[verb] = {};
    }
    for (const char* verb : {"EQU", "SHOW", "VARIABLE"}) {
        dialect.verbs[verb] = {.bare_expression = true};
    }
    const std::vector<std::string> comparisons = {"E", "NE", "L", "LE", "G", "GE"};
    dialect.verbs["TEST"] = {.operator_words = comparisons, .operator_required = true};
    dialect.verbs["COUNT"] = {.operator_words = comparisons, .operator_required = true};
    dialect.verbs["UNLINK"] = {.operator_words = comparisons};
    dialect.verbs["FUNCTION"] = {.points_follow = true};
    return dialect;
}

}  // namespace simrun::parser::testing
