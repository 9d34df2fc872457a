// All that the page can ask of the interpreter. A request is [name, question], and its answer is {value} or {refusal}.
// Both travel as MessagePack, which unlike JSON text can carry bytes, infinity and NaN.
#pragma once

#include <string>

#include "apps/web/module/requests.hpp"

namespace simrun::apps {

class Workbench {
public:
    explicit Workbench(LayoutEngine& graphviz);
    Workbench(const Workbench&) = delete;
    Workbench& operator=(const Workbench&) = delete;

    std::string answer(const std::string& request);

private:
    const Language language_;
    Requests requests_;
};

}  // namespace simrun::apps
