// The verbs, library procedures and SNAs that exist. The interpreter knows none by name: each comes from here.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/graph/block.hpp"
#include "engine/graph/block_info.hpp"
#include "engine/graph/command.hpp"
#include "source/code.hpp"
#include "source/files.hpp"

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
    bool is_definition = false;     // a command that has no label, but defines something too
    bool bare_expression = false;   // its operand needs no parentheses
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
    BlockShape shape = BlockShape::box;
};

struct LibraryProcedure {
    struct Parameter {
        enum class Type {
            value,
            quantity,        // a number, for which a name that has no value is surely a mistake
            optional_value,  // it may have no value, and reading it must not give a name a system number
            entity,          // the name or number of an entity, as in a block's operand
            site,            // the name of a block, a place or a transition; it comes as a literal NameId
            formula,         // the procedure evaluates it for each of several transactions
        };

        Parameter(const char* text, Type of_type = Type::value) : name(text), type(of_type) {}
        Parameter(EntityKind of_kind) : name(of_kind.noun), type(Type::entity), kind(of_kind) {}

        std::string name;  // for messages; in square brackets if it may be omitted
        Type type;
        EntityKind kind = {};
    };

    // What a call does that the block graph must show.
    enum class Effect {
        none,
        ends_run,
        performs_commands,
        makes_token,   // in the place that is its first argument
        opens_stream,  // its arguments are the stream and the file
        writes_stream,
    };

    std::vector<Parameter> parameters;
    // Makes the node for one call, whose arguments have been counted.
    std::function<ExpressionPtr(std::vector<Operand> arguments)> compile;
    Effect effect = Effect::none;
    bool variadic = false;   // the last parameter may be repeated
    bool extension = false;  // GPSS World lacks it, so a wrong call is an error even where it is never reached
    // If not empty, simrun cannot run this procedure, and this says why.
    std::string refusal = {};
};

// What a procedure is given for a parameter of type entity.
class EntityArgument final : public Expression {
public:
    explicit EntityArgument(Specifier specifier) : specifier_(std::move(specifier)) {}

    static const Specifier& specifier_in(const Operand& argument) {
        return dynamic_cast<const EntityArgument&>(*argument.expression()).specifier_;
    }

    double number(Run& run) const override { return specifier_.operand().number(run); }

private:
    Specifier specifier_;
};

// By name, in upper case.
using Library = std::map<std::string, LibraryProcedure, std::less<>>;

// A system numerical attribute (SNA): what an operand can read of the run, such as Q$Line or AC1.
struct Attribute {
    // Of the entity that it reads. The noun is empty for an SNA that takes no specifier, such as AC1.
    EntityKind kind;
    // Empty for the SNA of a matrix, which needs indices as well.
    std::function<Operand(const Specifier&)> make;
    bool needs_dollar = false;  // GPSS World lacks it, so EP1 must stay an ordinary name
    bool tells_transactions_apart = false;
    bool is_never_an_entity = false;  // its value is never meant as the number of an entity

    [[nodiscard]] bool stands_alone() const { return kind.noun.empty(); }
};

// By class, such as Q, or by whole name, such as AC1.
using Attributes = std::map<std::string_view, Attribute>;

class Language {
public:
    // The words that the compiler itself must write or look for.
    struct Roles {
        std::string start;                 // the command that is added to a model which has none
        std::set<std::string> halting;     // the commands that can halt a run before its count is used up
        std::string_view parameter_class;  // the SNA that *3 stands for
        std::string conduct;               // the command that runs an experiment
        std::set<std::string> headings;    // commands that have no use above the blocks, but may be a title: "Step 1"
        // For each block, GATE and SNA of a facility: what to write for a storage instead, with {0} for its name.
        std::map<std::string_view, std::string_view> storage_counterparts;
    };

    Language(Library library, Attributes attributes, Roles roles);
    Language(Language&&) = default;
    Language& operator=(Language&&) = default;

    // B is constructed from the statement's Operands.
    template <class B>
    void add_block(Signature signature, BlockShape shape = BlockShape::box) {
        add_block(
            std::move(signature), [](Operands& operands) { return std::make_unique<B>(operands); }, shape);
    }
    void add_block(Signature signature, std::function<std::unique_ptr<Block>(Operands&)> make,
                   BlockShape shape = BlockShape::box);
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
    // Null if there is none.
    [[nodiscard]] const Attribute* attribute(std::string_view name) const;
    [[nodiscard]] const Attributes& attributes() const { return attributes_; }
    [[nodiscard]] const Roles& roles() const { return roles_; }

private:
    void add(Verb verb);

    std::map<std::string, Verb, std::less<>> verbs_;
    Library library_;
    Attributes attributes_;
    Roles roles_;
    // Each word of a model is looked up many times. These spare a tenth of the time of a translation.
    boost::unordered_flat_map<std::string_view, const Verb*> verb_index_;
    boost::unordered_flat_map<std::string_view, const Attribute*> attribute_index_;
    std::map<std::string, std::string_view> library_files_;
};

// How a model's texts are to be read. The language and the files must outlive the model.
struct Environment {
    const Language* language = nullptr;
    Files* files = nullptr;
    std::filesystem::path folder = {};  // the model's own
    std::string encoding = {};
    bool star_multiplies = false;
    bool as_world = false;  // read the text as GPSS World does, even where that is a misreading
    // Only the front end knows how its user changes a setting. This is added to the help of messages with that code.
    std::map<Code, std::string_view> advice = {};
};

}  // namespace simrun::compiler
