#include "compiler/errors/wrong_encoding.hpp"

#include <utility>
#include <vector>

#include "parser/scanner.hpp"
#include "source/text.hpp"

namespace simrun::compiler {
namespace {

bool is_utf8_read_as(const std::string& encoding, std::string_view text, const Encodings& encodings) {
    try {
        const std::string bytes = encodings.encode(text, encoding);
        return bytes != text && !is_ascii(bytes) && syntax::find_undecodable(bytes).empty();
    } catch (const FileError&) {
        return false;  // the file has declared an encoding of its own
    }
}

// A sign in the midst of foreign letters, as in î÷åðåäü.
bool has_garbled_word(std::string_view code) {
    for (char32_t earlier = ' '; !code.empty();) {
        const Character each = take_character(code);
        if (earlier >= first_beyond_ascii && each.code >= first_beyond_ascii && !is_letter(each.code) &&
            !syntax::starts_with_space(each.bytes) && !is_ascii(code.substr(0, 1))) {
            return true;
        }
        earlier = each.code;
    }
    return false;
}

// The line of an error, up to its comment or its first string.
std::string_view code_around(const SourceMap& sources, Span span) {
    const std::string_view line = sources.text(sources.first_line(span));
    return line.substr(0, line.find_first_of(";\""));
}

}  // namespace

void recognise_wrong_encoding(const SourceMap& sources, const std::string& encoding, const Encodings& encodings,
                              Diagnostics& diagnostics) {
    const Diagnostic* undecodable = nullptr;
    const Diagnostic* foreign = nullptr;
    std::vector<const Diagnostic*> garbled;
    for (const Diagnostic& each : diagnostics) {
        if (each.severity != Severity::error || !each.span) {
            continue;
        }
        const std::string_view blamed = sources.text(*each.span);
        if (undecodable == nullptr && blamed.size() == 1 && !is_ascii(blamed)) {
            undecodable = &each;
        }
        const std::string_view code = code_around(sources, *each.span);
        if (foreign == nullptr && !is_ascii(code)) {
            foreign = &each;
        }
        if (has_garbled_word(code)) {
            garbled.push_back(&each);
        }
    }
    const bool is_chosen = !encoding.empty() && encodings.decode("é", encoding) != "é";  // and is not UTF-8
    const std::string mismatch = "this file does not seem to be in the encoding " + encoding;
    if (is_chosen && foreign != nullptr && is_utf8_read_as(encoding, sources.text(foreign->span->file), encodings)) {
        diagnostics = {
            make_error(Code::needless_encoding, foreign->span, "this file is in UTF-8, and not in " + encoding)};
    } else if (undecodable != nullptr) {
        diagnostics = {is_chosen ? make_error(Code::wrong_encoding, undecodable->span, mismatch) : *undecodable};
    } else if (is_chosen && garbled.size() > 1) {
        // A word processor's × between two names looks the same, so the first error keeps its own explanation.
        Diagnostic first = *garbled.front();
        first.notes.clear();
        diagnostics = {std::move(first),
                       make_note(Code::wrong_encoding, {}, mismatch + ", so no further error is shown")};
    }
}

}  // namespace simrun::compiler
