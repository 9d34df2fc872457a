// A small set of verbs with one of each shape, for the parser's tests.
#pragma once

#include "parser/parser.hpp"

namespace simrun::parser::testing {

inline SyntaxRules test_dialect() {
    SyntaxRules rules;
    for (const char* verb : {"ADVANCE", "ASSIGN", "DEPART", "EXIT", "GENERATE", "INCLUDE", "QUEUE", "RELEASE", "REPORT",
                             "RETURN", "SAVEVALUE", "SEIZE", "START", "STORAGE", "TERMINATE", "TRANSFER"}) {
        rules.verbs[verb] = {};
    }
    for (const char* verb : {"EQU", "SHOW", "VARIABLE"}) {
        rules.verbs[verb] = {.bare_expression = true};
    }
    const std::vector<std::string> comparisons = {"E", "NE", "L", "LE", "G", "GE"};
    rules.verbs["TEST"] = {.operator_words = comparisons, .operator_required = true};
    rules.verbs["COUNT"] = {.operator_words = comparisons, .operator_required = true};
    rules.verbs["UNLINK"] = {.operator_words = comparisons};
    rules.verbs["FUNCTION"] = {.points_follow = true};
    return rules;
}

}  // namespace simrun::parser::testing
