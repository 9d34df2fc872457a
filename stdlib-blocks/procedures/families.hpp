// The families of library procedures.
#pragma once

#include "compiler/language.hpp"

namespace simrun::stdlib {

Library standard_library();

Library maths_procedures();
Library distribution_procedures();
Library string_procedures();
Library query_procedures();
Library stream_procedures();
Library experiment_procedures();
Library net_procedures();

}  // namespace simrun::stdlib
