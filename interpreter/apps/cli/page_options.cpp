#include "apps/cli/page_options.hpp"

#include <CLI/CLI.hpp>

namespace simrun::apps {

void add_page_options(CLI::App& app, PageOptions& options) {
    app.option_defaults()->group("Pictures");
    app.add_option("--plot", options.plots, "Chart an expression over time, with --format html; may be repeated")
        ->type_name("EXPR")
        ->allow_extra_args(false);
    const auto check_ending = [](const std::string& file) -> std::string {
        return file.ends_with(".svg") || file.ends_with(".dot") ? "" : "the file's name must end in .svg or .dot";
    };
    app.add_option("--diagram", options.diagram, "Only write the diagram, to a .svg or .dot file; do not run")
        ->type_name("FILE")
        ->check(check_ending);
}

}  // namespace simrun::apps
