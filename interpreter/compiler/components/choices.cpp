#include "compiler/components/choices.hpp"

#include <fmt/format.h>

#include <boost/unordered/unordered_flat_map.hpp>
#include <memory>
#include <set>
#include <vector>

#include "compiler/operands.hpp"
#include "compiler/translator.hpp"
#include "engine/graph/traced_error.hpp"
#include "engine/nets/sharing.hpp"

namespace simrun::compiler {
namespace {

void find_ways(NetPlan& net, const SourceMap& sources) {
    boost::unordered_flat_map<std::string, NetPlan::Way> ways;  // by the path of the implementation
    for (const std::shared_ptr<const NetPlan::Choice>& choice : net.choices) {
        for (std::size_t index = 0; index < choice->implementations.size(); ++index) {
            ways.emplace(choice->instance + '.' + choice->implementations[index],
                         NetPlan::Way{choice, static_cast<Count>(index + 1)});
        }
    }
    for (NetPlan::Reader& reader : net.readers) {
        for (const SourceMap::Instance* around = sources.instance(reader.label.span.file); around != nullptr;
             around = sources.instance(around->statement.file)) {
            if (const auto way = ways.find(around->name); way != ways.end() && around->copy.empty()) {
                reader.ways.insert(reader.ways.begin(), way->second);
            }
        }
    }
}

}  // namespace

void declare_choice(Context& context, const ast::Statement& instance) {
    const Signature signature{
        .verb = "INSTANCE", .operands = {"components", "choice"}, .takes_lists = true, .variadic = true};
    Operands operands(context, instance, signature, no_block);
    NetPlan::Choice choice{.instance = operands.label(), .span = operands.span('B')};
    choice.value = with_trail(operands.quantity('B'), choice.span, "in the choice of " + choice.instance);
    for (const ast::Word& component : instance.operands.front().list) {
        choice.implementations.push_back(component.text);
    }
    context.net.choices.push_back(std::make_shared<const NetPlan::Choice>(std::move(choice)));
}

void check_choices(Context& context) {
    NetPlan& net = context.net;
    if (net.choices.empty()) {
        return;
    }
    find_ways(net, context.vocabulary.sources);
    const std::set<const NetPlan::Choice*> deciding = nets::share_places(net);
    for (const std::shared_ptr<const NetPlan::Choice>& choice : net.choices) {
        if (!deciding.contains(choice.get()) && !has_errors(context.diagnostics)) {
            context.error(choice->span,
                          fmt::format("{} has nothing to choose, as no two of its components read the same place",
                                      choice->instance),
                          "give them a port for a place, which each reads with a transition or a TAKE",
                          Code::component_error);
        }
    }
}

std::string components_of(const ast::Statement& instance) {
    const ast::Operand& first = instance.operands.front();
    std::string names = std::get<ast::Word>(first.value->node).text;
    for (std::size_t index = 1; index < first.list.size(); ++index) {
        names += " or " + first.list[index].text;
    }
    return names;
}

}  // namespace simrun::compiler
