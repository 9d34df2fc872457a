// The families of library procedures. Each has a file of its own.
#pragma once

#include "compiler/library.hpp"

namespace simrun::stdlib {

Library standard_library();

Library maths_procedures();
Library distribution_procedures();
Library string_procedures();
Library query_procedures();
Library stream_procedures();
Library experiment_procedures();
Library native_call_procedures();

}  // namespace simrun::stdlib
