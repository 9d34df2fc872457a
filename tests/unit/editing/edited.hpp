// A model as an editor holds it. A | in its text marks the cursor.
#pragma once

#include <map>
#include <string>
#include <utility>

#include "apps/platform/memory_files.hpp"
#include "session/editing.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::test {

inline const compiler::Language& language() {
    static const compiler::Language standard = stdlib::standard_language();
    return standard;
}

struct Edited {
    explicit Edited(std::string text, std::map<std::string, std::string> others = {}) {
        if (const std::size_t mark = text.find('|'); mark != std::string::npos) {
            cursor.offset = static_cast<std::uint32_t>(mark);
            text.erase(mark, 1);
        }
        files.contents = std::move(others);
        model = compiler::translate({&language(), &files}, {"model.gps", std::move(text)});
    }

    apps::MemoryFiles files;
    compiler::editing::Cursor cursor;
    compiler::Program model;
};

}  // namespace simrun::test
