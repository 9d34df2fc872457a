// The components that a model defines, and all that can be checked about their instances before any is made.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/components/scopes.hpp"
#include "compiler/language.hpp"
#include "parser/ast.hpp"
#include "source/diagnostic.hpp"

namespace simrun::compiler {

// A few components that each hold the next one twice would otherwise multiply without end.
inline constexpr std::size_t max_instance_depth = 32;
inline constexpr Count max_instances = 100'000;
inline constexpr Count max_expanded_statements = 1'000'000;
inline constexpr Count max_expanded_terms = 10'000'000;  // about 2 GB

// The size of some statements after expansion, with a repeated one counted once.
struct Extent {
    Count instances = 0;
    Count statements = 0;
    Count terms = 0;
    std::size_t depth = 0;

    void add(const Extent& other, Count times = 1);
};

struct Component {
    struct Formal {
        std::string name;
        std::optional<ast::Expression> default_value;
    };

    ast::Word name;
    std::vector<Formal> formals = {};
    std::set<std::string> formal_names = {};
    std::vector<ast::Item> items = {};
    std::shared_ptr<Scopes::Body> body = std::make_shared<Scopes::Body>();
    std::optional<Extent> extent = {};

    // What the instance gives for the formal with this index, or else its default.
    [[nodiscard]] const std::optional<ast::Expression>& argument(const ast::Statement& instance,
                                                                 std::size_t index) const;
};

class Components {
public:
    Components(const Language& language, Diagnostics& diagnostics) : language_(language), diagnostics_(diagnostics) {}

    // Gives the items that are outside all components.
    std::vector<ast::Item> take_definitions(std::vector<ast::Item> items);
    // Checks the instances among the items, and those inside them. The counts stop growing beyond their limits.
    Extent measure(const std::vector<ast::Item>& items);
    // Reports an error, and is false, if the extent is beyond a limit.
    bool check_limits(const Extent& extent, Span span);
    [[nodiscard]] bool has_failed() const { return failed_; }

    // These are for a statement that has been measured.
    [[nodiscard]] const Component& component_of(const ast::Statement& instance) const;
    // For an instance with a choice: a plain INSTANCE of each component in its list, with the arguments that it takes.
    [[nodiscard]] std::vector<ast::Statement> implementations_of(const ast::Statement& instance) const;
    [[nodiscard]] Extent extent_of_copy(const ast::Statement& statement) const;

private:
    void error(Span span, std::string message, std::string help = {}, Code code = Code::component_error);

    void refuse_label(const ast::Statement& statement);
    bool check_label(const ast::Statement& statement);
    Component read_heading(const ast::Statement& heading);
    void add_globals(Component& component, const ast::Statement& statement);
    void add_to_body(Component& component, ast::Item item);
    void close(std::optional<Component>& open);
    void close_unended(std::optional<Component>& open);

    Extent measure_instance(const ast::Statement& instance);
    Extent measure(Component& component, const ast::Statement& instance);
    bool check_choice(const ast::Statement& instance);
    Component* find(const ast::Word& name);
    Component* check_instance(const ast::Statement& instance);
    [[nodiscard]] std::string suggest(const std::string& unknown) const;
    void check_arguments(const ast::Statement& instance, const Component& component);

    const Language& language_;
    Diagnostics& diagnostics_;
    std::map<std::string, Component> components_;
    std::vector<std::string> path_;  // the components that are being measured
    std::size_t errors_ = 0;
    bool failed_ = false;
    bool exhausted_ = false;
};

// Null unless the item is a statement with this verb.
const ast::Statement* as_statement(const ast::Item& item, std::string_view verb);

// True for INSTANCE (Coarse,Detailed),choice,...
bool has_choice(const ast::Statement& instance);

// Null unless the operand is a name and nothing more.
const ast::Word* plain_name(const Language& language, const std::optional<ast::Expression>& operand);

}  // namespace simrun::compiler
