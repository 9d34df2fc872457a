// Any text through the grammar, and each of its messages rendered.
#include <string>

#include "fuzz/messages.hpp"
#include "fuzz/target.hpp"
#include "parser/errors/gpss_h.hpp"
#include "parser/parser.hpp"
#include "unit/parser/dialect.hpp"

namespace {

// A verb of every shape, without the cost of building the blocks.
simrun::parser::SyntaxRules fuzz_dialect(bool star_multiplies) {
    simrun::parser::SyntaxRules dialect = simrun::parser::testing::test_dialect();
    dialect.verbs["TRANSITION"] = {.extension = true, .takes_lists = true};
    dialect.verbs["COMPONENT"] = {.extension = true, .takes_defaults = true};
    dialect.star_multiplies = star_multiplies;
    return dialect;
}

}  // namespace

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace simrun;
    using namespace simrun::parser;
    static const SyntaxRules usual = fuzz_dialect(false);
    static const SyntaxRules starred = fuzz_dialect(true);

    // The parser is given libFuzzer's own buffer, which has no NUL at its end to forgive a read too far.
    const std::string_view text = fuzz::as_text(data, size);
    SourceMap sources;
    const FileId file = sources.add("model.gps", std::string(text));
    Diagnostics diagnostics;
    parse(text, file, size % 4 == 0 ? starred : usual, diagnostics);
    if (const auto sign = find_gpss_h_sign(text, file)) {
        diagnostics.push_back(make_error(Code::other_dialect, sign, "this is GPSS/H"));
    }
    for (const Diagnostic& diagnostic : diagnostics) {
        fuzz::check_message(diagnostic, sources);
    }
    return 0;
}
