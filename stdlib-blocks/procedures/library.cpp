#include "compiler/library.hpp"

#include "stdlib-blocks/procedures/families.hpp"

namespace simrun::stdlib {

Library standard_library() {
    Library library;
    for (const auto family : {maths_procedures, distribution_procedures, string_procedures, query_procedures,
                              stream_procedures, experiment_procedures, native_call_procedures}) {
        library.merge(family());
    }
    return library;
}

}  // namespace simrun::stdlib
