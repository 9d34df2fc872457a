// --format: how results are written.
#pragma once

namespace CLI {
class App;
}

namespace simrun {

enum class Format { text, json, csv, html };

void add_format_option(CLI::App& app, Format& format);

}  // namespace simrun
