// The system numerical attributes (SNAs) of GPSS World, and those of nets.

#include <memory>

#include "engine/graph/node.hpp"
#include "engine/graph/reference.hpp"
#include "engine/graph/traced_error.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::stdlib {
namespace {

// Utilisations are in parts per thousand.
constexpr double per_mille = 1000;

// What an SNA reads, besides its specifier.
enum Reads : unsigned { stored_value = 1, own_attribute = 2, the_clock = 4, mean_over_time = 8, unforeseeable = 16 };

InputRule rule_for(unsigned reads, const Specifier& specifier) {
    return [reads, which = specifier.operand()](const Expression& node, Run& run, Inputs& inputs, Sense sense) {
        inputs.has_unknown = inputs.has_unknown || (reads & unforeseeable) != 0;
        inputs.has_transaction = inputs.has_transaction || (reads & own_attribute) != 0;
        if ((reads & (the_clock | mean_over_time)) != 0) {
            inputs.add_clock((reads & the_clock) != 0 ? sense : Sense::any);
        }
        if ((reads & stored_value) != 0) {
            list_stored_value(node, which.inputs(run), run, inputs);
        } else {
            which.list_inputs(run, inputs);
        }
    };
}

template <class Read>
Attribute alone(unsigned reads, Read read) {
    return {{}, [reads, read](const Specifier& none) { return node(read, rule_for(reads, none)); }};
}

template <class Read>
Attribute of_number(EntityKind kind, unsigned reads, Read read) {
    return {kind, [reads, read](const Specifier& number) {
                return node([read, number](Run& run) -> decltype(auto) { return read(run, number(run)); },
                            rule_for(reads, number));
            }};
}

// Each read is recorded, so that a refused transaction knows what to wait on.
template <class T, class Read>
Attribute of(Read read) {
    return {kind_of<T>(), [read](const Specifier& specifier) {
                const auto note_and_read = [read, ref = Ref<T>(specifier)](Run& run) -> decltype(auto) {
                    T& entity = ref(run);
                    run.chains.retry.read(entity);
                    if constexpr (std::is_invocable_v<Read, const T&>) {
                        return read(entity);
                    } else {
                        return read(entity, run);
                    }
                };
                const unsigned reads = stored_value | (std::is_invocable_v<Read, const T&> ? 0U : mean_over_time);
                return node(note_and_read, rule_for(reads, specifier));
            }};
}

template <class T>
class FormulaRead final : public Expression {
public:
    explicit FormulaRead(const Specifier& specifier) : formula_(specifier) {}

    double number(Run& run) const override {
        const T* formula = formula_.at_hand(run);
        const Value* ready = ready_value(run, formula);
        return ready != nullptr ? ready->plain_number() : computed_number(run, formula);
    }
    Value value(Run& run) const override {
        const T* formula = formula_.at_hand(run);
        const Value* ready = ready_value(run, formula);
        return ready != nullptr ? Value(ready->type(), ready->plain_number()) : computed_value(run, formula);
    }

    void list_inputs(Run& run, Inputs& inputs, Sense sense) const override {
        constexpr std::size_t most_formulas = 32;  // protects the stack
        const Inputs which = formula_.specifier().operand().inputs(run);
        if (!which.is_same_for_all() || which.has_clock() || inputs.formulas.size() == most_formulas) {
            inputs.has_unknown = true;
        } else {
            inputs.formulas.push_back(formula_(run).definition);
            formula_(run).definition->list_inputs(run, inputs, sense);
        }
    }

    std::optional<Mean> mean(Means& means) const override {
        return means.of_definition(T::kind, formula_.specifier().name());
    }

private:
    [[gnu::always_inline]] static const Value* ready_value(const Run& run, const T* formula) {
        if constexpr (std::is_same_v<T, Function>) {
            if (formula != nullptr && formula->ready.parameter != 0) {
                const auto& [parameter, values] = formula->ready;
                if (const Value* argument = run.bound_parameter(parameter);
                    argument != nullptr && argument->is_integer()) {
                    const auto index = static_cast<std::size_t>(static_cast<Count>(argument->plain_number()) - 1);
                    return index < values.size() ? &values[index] : nullptr;
                }
            }
        }
        return nullptr;
    }

    [[gnu::noinline]] double computed_number(Run& run, const T* formula) const {
        const CallGuard::Call call(run.call_guard);
        return (formula != nullptr ? *formula : formula_(run)).definition->number(run);
    }
    [[gnu::noinline]] Value computed_value(Run& run, const T* formula) const {
        const CallGuard::Call call(run.call_guard);
        return (formula != nullptr ? *formula : formula_(run)).definition->value(run);
    }

    Ref<T> formula_;
};

template <class T>
Attribute of_formula() {
    return {kind_of<T>(), [](const Specifier& each) { return Operand(std::make_shared<FormulaRead<T>>(each)); }};
}

double mean_over(Count observations, double mean, const Run& run) {
    return observations > 0 ? mean : run.empty_mean;
}

double average_time(const Occupancy& occupancy, const Run& run) {
    return mean_over(occupancy.entries(), occupancy.average_time(run.now()), run);
}

bool has_relative_at(Run& run, EntityNumber number) {
    const Transaction& subject = run.subject();
    const BlockNumber block = checked_block(run, number);
    return run.read_counts(block).current() > 0 && run.transactions.has_relative_in(subject, block);
}

void add_run_attributes(Attributes& all) {
    all["AC1"] = alone(the_clock, [](Run& run) { return run.chains.read_clock(); });
    all["C1"] = alone(the_clock, [](Run& run) { return run.chains.read_clock() - run.period_start(); });
    all["TG1"] = alone(stored_value, [](Run& run) { return run.read_termination_count(); });
    // Free memory. A constant, so that no result depends on the machine.
    all["Z1"] = alone(stored_value, [](Run& /*run*/) { return largest_integer; });
    all["RN"] = of_number(random_stream_kind, unforeseeable,
                          [](Run& run, EntityNumber n) { return run.random[n].below(1000); });
    all["N"] = of_number(block_kind, stored_value,
                         [](Run& run, int n) { return run.read_counts(checked_block(run, n)).entries; });
    all["W"] = of_number(block_kind, stored_value,
                         [](Run& run, int n) { return run.read_counts(checked_block(run, n)).current(); });
}

void add_transaction_attributes(Attributes& all) {
    all["XN1"] = alone(own_attribute, [](Run& run) { return run.subject().number; });
    all["PR"] = alone(own_attribute, [](Run& run) { return run.subject().priority; });
    all["A1"] = alone(own_attribute, [](Run& run) { return run.subject().assembly_set; });
    all["M1"] =
        alone(own_attribute | the_clock, [](Run& run) { return run.chains.read_clock() - run.subject().mark_time; });
    all["P"] = {parameter_kind, [](const Specifier& each) { return Operand(std::make_shared<ParameterRead>(each)); }};
    all["MP"] = of_number(parameter_kind, own_attribute | the_clock, [](Run& run, EntityNumber n) {
        return finite(run.chains.read_clock() - number_of(parameter_of(run, run.subject(), n), run));
    });
    all["MB"] = of_number(block_kind, unforeseeable, has_relative_at);
}

void add_facility_attributes(Attributes& all) {
    using F = const Facility&;
    all["F"] = of<Facility>([](F facility) { return facility.is_owned(); });
    all["FI"] = of<Facility>([](F facility) { return facility.is_interrupted(); });
    all["FV"] = of<Facility>([](F facility) { return facility.available; });
    all["FC"] = of<Facility>([](F facility) { return facility.occupancy.entries(); });
    all["FT"] = of<Facility>([](F facility, Run& run) { return average_time(facility.occupancy, run); });
    all["FR"] = of<Facility>(
        [](F facility, Run& run) { return per_mille * facility.occupancy.average_content(run.now(), run.period()); });
}

// Storages, queues and user chains have these four alike, after their own letter.
template <class T>
void add_occupancy_attributes(Attributes& all, const std::array<std::string_view, 4>& names) {
    all[names[0]] = of<T>([](const T& entity) { return entity.occupancy().entries(); });
    all[names[1]] = of<T>([](const T& entity) { return entity.occupancy().maximum(); });
    all[names[2]] =
        of<T>([](const T& entity, Run& run) { return entity.occupancy().average_content(run.now(), run.period()); });
    all[names[3]] = of<T>([](const T& entity, Run& run) { return average_time(entity.occupancy(), run); });
}

void add_storage_attributes(Attributes& all) {
    using S = const Storage&;
    add_occupancy_attributes<Storage>(all, {"SC", "SM", "SA", "ST"});
    all["S"] = of<Storage>([](S storage) { return storage.in_use(); });
    all["R"] = of<Storage>([](S storage) { return storage.remaining(); });
    all["SE"] = of<Storage>([](S storage) { return storage.in_use() == 0; });
    all["SF"] = of<Storage>([](S storage) { return storage.remaining() == 0; });
    all["SV"] = of<Storage>([](S storage) { return storage.is_available(); });
    all["SR"] = of<Storage>([](S storage, Run& run) { return per_mille * storage.utilisation(run); });
}

void add_waiting_attributes(Attributes& all) {
    add_occupancy_attributes<Queue>(all, {"QC", "QM", "QA", "QT"});
    all["Q"] = of<Queue>([](const Queue& queue) { return queue.occupancy().content(); });
    all["QZ"] = of<Queue>([](const Queue& queue) { return queue.zero_entries(); });
    all["QX"] = of<Queue>([](const Queue& queue, Run& run) {
        return mean_over(queue.occupancy().entries() - queue.zero_entries(), queue.average_nonzero_time(run.now()),
                         run);
    });
    add_occupancy_attributes<UserChain>(all, {"CC", "CM", "CA", "CT"});
    all["CH"] = of<UserChain>([](const UserChain& chain) { return chain.occupancy().content(); });
}

void add_net_attributes(Attributes& all) {
    using nets::Place;
    using nets::Transition;
    using P = const Place&;
    using T = const Transition&;
    all["EP"] = of<Place>([](P place) { return place.occupancy.content(); });
    all["EPC"] = of<Place>([](P place) { return place.occupancy.entries(); });
    all["EPM"] = of<Place>([](P place) { return place.occupancy.maximum(); });
    all["EPA"] = of<Place>([](P place, Run& run) { return place.occupancy.average_content(run.now(), run.period()); });
    all["EPT"] = of<Place>([](P place, Run& run) { return average_time(place.occupancy, run); });
    all["ET"] = of<Transition>([](T transition) { return transition.is_busy(); });
    all["ETC"] = of<Transition>([](T transition) { return transition.fired; });
    all["ETI"] = of<Transition>([](T transition) { return transition.interrupted; });
    all["ETR"] = of<Transition>([](T transition, Run& run) {
        return per_mille * transition.occupancy.average_content(run.now(), run.period());
    });
    all["ETT"] = of<Transition>([](T transition, Run& run) { return average_time(transition.occupancy, run); });
    all["EV"] = of<nets::Event>([](const nets::Event& event) { return event.pending; });
    all["EVC"] = of<nets::Event>([](const nets::Event& event) { return event.runs; });
    for (const char* name : {"EP", "EPC", "EPM", "EPA", "EPT", "ET", "ETC", "ETI", "ETR", "ETT", "EV", "EVC"}) {
        all[name].needs_dollar = true;
    }
}

void add_data_attributes(Attributes& all) {
    all["TC"] = of<Table>([](const Table& table) { return table.count(); });
    all["TB"] = of<Table>([](const Table& table, Run& run) { return mean_over(table.count(), table.mean(), run); });
    all["TD"] = of<Table>([](const Table& table, Run& run) {
        return mean_over(table.count() - 1, table.deviation(run.world_faults, run.settings.decimals), run);
    });
    all["GN"] = of<NumericGroup>([](const NumericGroup& group) { return group.size(); });
    all["GT"] = of<TransactionGroup>([](const TransactionGroup& group) { return group.size(); });
    all["X"] = of<Savevalue>([](const Savevalue& savevalue) -> const Value& { return savevalue.value; });
    all["LS"] = of<LogicSwitch>([](const LogicSwitch& logic_switch) { return logic_switch.set; });
    all["MX"] = {kind_of<Matrix>(), {}};
    all["V"] = of_formula<Variable>();
    all["BV"] = of_formula<BooleanVariable>();
    all["FN"] = of_formula<Function>();
}

// What the compiler's warnings need to know.
void add_traits(Attributes& all) {
    for (const char* name : {"P", "PR", "XN1", "BV"}) {
        all.at(name).tells_transactions_apart = true;
    }
    for (const char* name : {"Q", "S", "R", "F", "N", "W", "M1", "C1", "ST", "CH", "TB", "SE", "SF", "SM", "LS"}) {
        all.at(name).is_never_an_entity = true;
    }
}

}  // namespace

Attributes standard_attributes() {
    Attributes all;
    add_run_attributes(all);
    add_transaction_attributes(all);
    add_facility_attributes(all);
    add_storage_attributes(all);
    add_waiting_attributes(all);
    add_data_attributes(all);
    add_net_attributes(all);
    add_traits(all);
    return all;
}

}  // namespace simrun::stdlib
