// GPSS World's calls into Windows programs. They are listed so that a model that uses one is told why it cannot run.
#include <string>

#include "stdlib-blocks/procedures/families.hpp"
#include "stdlib-blocks/procedures/procedure.hpp"

namespace simrun::stdlib {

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

}  // namespace simrun::stdlib
