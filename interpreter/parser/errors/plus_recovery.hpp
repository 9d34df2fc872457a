// Finds where to go on after an error in a procedure. The grammar has given up, so this only counts BEGINs and ENDs.
#pragma once

#include <string_view>

#include "parser/reading.hpp"

namespace simrun::parser::syntax {

struct ProcedureExtent {
    std::string_view text;
    std::string_view unclosed_begin = {};  // if not empty, the procedure is taken to stop where the model goes on
};

// `text` starts at the word PROCEDURE or EXPERIMENT.
ProcedureExtent find_procedure_extent(const Reading& reading, std::string_view text);

// What follows the next ; in `text`, which is empty if there is none.
std::string_view after_plus_statement(std::string_view text);

}  // namespace simrun::parser::syntax
