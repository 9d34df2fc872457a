// One namespace for each top folder, in the order in which a model travels. Each sees the names of those that it is
// built on, and of no others.
#pragma once

// clang-format off
namespace simrun {

namespace source   {}
namespace parser   { using namespace source; }
namespace engine   { using namespace source; }
namespace compiler { using namespace parser; using namespace engine; }
namespace session  { using namespace compiler; }
namespace analysis { using namespace session; }
namespace output   { using namespace analysis; }
namespace stdlib   { using namespace compiler; }
namespace apps     { using namespace output; }

}  // namespace simrun
// clang-format on
