// The verbs and library procedures that exist. The interpreter knows no block by name: each comes from here.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "compiler/library.hpp"
#include "engine/graph/block.hpp"
#include "engine/graph/command.hpp"

namespace simrun::compiler {

class Operands;

// What a statement may look like. It drives the parser, the checks on operands and their messages.
struct Signature {
    std::string verb;
    std::vector<std::string> operands = {};  // what each means; in square brackets if it may be omitted
    std::vector<std::string> operator_words = {};
    bool operator_optional = false;
    bool takes_suffix = false;      // a + or - may follow operand A
    bool needs_transaction = true;  // false for a block that can be typed while none is active
    bool needs_label = false;       // a command that defines its label
    bool bare_expression = false;   // its operand needs no brackets
    bool points_follow = false;     // x,y pairs stand on the next lines
    bool runs_the_model = false;
    bool extension = false;    // GPSS World lacks it, so its own verbs come first
    bool takes_lists = false;  // operands A and B may be lists of names
    bool variadic = false;     // the last operand may be repeated

    // "SEIZE facility"
    [[nodiscard]] std::string form() const;
};

// One of the three is set, unless translation itself deals with the verb, as with INCLUDE.
struct Verb {
    Signature signature;
    std::function<std::unique_ptr<Block>(Operands&)> make_block = {};
    std::function<Command(Operands&)> make_command = {};
    // For a part of the net, which is neither entered nor performed.
    std::function<void(Operands&)> declare = {};
};

class Language {
public:
    explicit Language(Library library);

    // B is constructed from the statement's Operands.
    template <class B>
    void add_block(Signature signature) {
        add_block(std::move(signature), [](Operands& operands) { return std::make_unique<B>(operands); });
    }
    void add_block(Signature signature, std::function<std::unique_ptr<Block>(Operands&)> make);
    void add_command(Signature signature, std::function<Command(Operands&)> make);
    void add_declaration(Signature signature, std::function<void(Operands&)> declare);
    // A file of the component library, for INCLUDE. The text must outlive the language.
    void add_library_file(std::string_view name, std::string_view text);
    // Null if there is none. Letter case does not matter.
    [[nodiscard]] const std::string_view* library_file(std::string_view name) const;

    // Null if there is none.
    [[nodiscard]] const Verb* verb(std::string_view word) const;
    [[nodiscard]] const std::map<std::string, Verb, std::less<>>& verbs() const { return verbs_; }
    [[nodiscard]] const Library& library() const { return library_; }

private:
    void add(Verb verb);

    std::map<std::string, Verb, std::less<>> verbs_;
    Library library_;
    std::map<std::string, std::string_view> library_files_;
};

}  // namespace simrun::compiler
