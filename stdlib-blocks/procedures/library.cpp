#include <string>

#include "compiler/language.hpp"
#include "stdlib-blocks/procedures/families.hpp"
#include "stdlib-blocks/procedures/procedure.hpp"

namespace simrun::stdlib {
namespace {

// GPSS World's calls into Windows programs. They are listed so that a model that uses one is told why it cannot run.
Library native_call_procedures() {
    const std::string reason =
        "calls into Windows DLLs and programs are not supported; write the routine as a PLUS procedure instead";
    return {
        {"CALL", refused({"file", "function"}, reason)},
        {"CALL_INTEGER", refused({"file", "function", "argument"}, reason)},
        {"CALL_REAL", refused({"file", "function", "argument"}, reason)},
        {"CALL_STRING", refused({"file", "function", "argument"}, reason)},
    };
}

}  // namespace

Library standard_library() {
    Library library;
    for (const auto family : {maths_procedures, distribution_procedures, string_procedures, query_procedures,
                              stream_procedures, experiment_procedures, net_procedures, native_call_procedures}) {
        library.merge(family());
    }
    return library;
}

}  // namespace simrun::stdlib
