// The functions that the WebAssembly module exports. page/interpreter/module.ts calls them.
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <string>

#include "apps/web/module/workbench.hpp"

namespace {

using simrun::apps::Workbench;

// Takes DOT. Gives the plain layout in memory from malloc, or null if Graphviz has failed.
using LayOut = char* (*)(const char* dot);

class PageGraphviz final : public simrun::output::LayoutEngine {
public:
    explicit PageGraphviz(LayOut lay_out) : lay_out_(lay_out) {}

    std::string plain_layout(const std::string& dot) override {
        const std::unique_ptr<char, decltype(&std::free)> layout(lay_out_(dot.c_str()), &std::free);
        if (!layout) {
            throw simrun::output::LayoutError("Graphviz could not lay out the diagram");
        }
        return layout.get();
    }

private:
    LayOut lay_out_;
};

struct Module {
    explicit Module(LayOut lay_out) : graphviz(lay_out) {}

    PageGraphviz graphviz;
    Workbench workbench{graphviz};
    std::string letter;  // a request, and then its answer
};

}  // namespace

extern "C" {

// It lasts as long as its worker.
void* simrun_open(LayOut lay_out) {
    return new Module(lay_out);
}

// Where the page is to write a request of `size` bytes.
char* simrun_request_room(void* module, std::size_t size) {
    std::string& letter = static_cast<Module*>(module)->letter;
    letter.resize(size);
    return letter.data();
}

const char* simrun_answer(void* module) {
    Module& opened = *static_cast<Module*>(module);
    opened.letter = opened.workbench.answer(opened.letter);
    return opened.letter.data();
}

std::size_t simrun_answer_size(void* module) {
    return static_cast<Module*>(module)->letter.size();
}
}
