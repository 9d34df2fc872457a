// The part of the door that is for editors. Load a model, with or without errors, and then ask about its text.
#pragma once

#include "compiler/editing/editing.hpp"  // IWYU pragma: export
