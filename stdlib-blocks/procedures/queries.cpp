// Questions about any transaction, by its number.
#include <string_view>

#include "engine/run.hpp"
#include "stdlib-blocks/procedures/families.hpp"
#include "stdlib-blocks/procedures/procedure.hpp"

namespace simrun::stdlib {
namespace {

Transaction& queried(Run& run, Count number, std::string_view procedure_name) {
    Transaction* transaction = run.transactions.find(number);
    if (transaction == nullptr) {
        throw RunError(fmt::format("{} asks about transaction {}, which does not exist", procedure_name, number),
                       "QueryXNExist tells whether it does");
    }
    return *transaction;
}

Count exists(Run& run, Count number) {
    return run.transactions.find(number) != nullptr ? 1 : 0;
}

Value parameter(Run& run, Count number, Count parameter_number) {
    Transaction& transaction = queried(run, number, "QueryXNParameter");
    const EntityNumber wanted = entity_number(parameter_number, "parameter", "QueryXNParameter");
    const Value* value = transaction.parameters().find(wanted);
    if (value == nullptr) {
        const std::string name = run.names.name_or_number(wanted);
        fail("QueryXNParameter asks for parameter {}, which transaction {} does not have", name, number);
    }
    return *value;
}

Count priority(Run& run, Count number) {
    return queried(run, number, "QueryXNPriority").priority;
}

Count assembly_set(Run& run, Count number) {
    return queried(run, number, "QueryXNAssemblySet").assembly_set;
}

// Despite its name, QueryXNM1 gives the mark time and not the time since.
double mark_time(Run& run, Count number) {
    return queried(run, number, "QueryXNM1").mark_time;
}

}  // namespace

Library query_procedures() {
    return {
        {"QUERYXNASSEMBLYSET", procedure<assembly_set>({"transaction"})},
        {"QUERYXNEXIST", procedure<exists>({"transaction"})},
        {"QUERYXNM1", procedure<mark_time>({"transaction"})},
        {"QUERYXNPARAMETER", procedure<parameter>({"transaction", parameter_kind})},
        {"QUERYXNPRIORITY", procedure<priority>({"transaction"})},
    };
}

}  // namespace simrun::stdlib
