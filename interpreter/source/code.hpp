// What kind of message a diagnostic is. Programs go by this and never by the text, which may be reworded or translated.
#pragma once

#include "namespaces.hpp"

namespace simrun::source {

enum class Code {
    // ---- In a model's text
    syntax_error,
    unknown_verb,
    misspelt_verb,
    unmarked_comment,  // a syntax error in what may be a comment that lacks its ;
    missing_parentheses,
    foreign_notation,  // as in a textbook or another language: 10±2, Q1>5, A**2
    gpss_pc_statement,
    function_points,
    pasted_character,    // from a word processor or a web page
    look_alike_letters,  // such as a Cyrillic letter in a Latin word
    not_utf8,
    star_for_hash,  // as the sign of multiplication
    hash_for_star,
    wrong_encoding,
    needless_encoding,
    other_dialect,
    include_error,
    component_error,
    array_error,
    changes_structure,  // a new value for a name that has given an array its size or an index
    operand_error,
    expression_error,
    procedure_error,
    net_error,
    undefined_name,
    duplicate_name,
    suspicious_operand,
    misread_text,  // a valid model, but surely not the one that was meant
    start_implied,
    experiment_not_run,
    report_file_ignored,
    too_many_messages,

    // ---- From the checks
    not_given_back,
    overload,
    suspicious_route,
    suspicious_spelling,

    // ---- During a run
    run_time_error,
    text_as_number,
    same_seed,
    analysis_failed,  // ANOVA has no result
    standstill,
    deadlock,
    interrupted,
    fixed_limit,
    out_of_memory,
    too_many_transactions,
    endless_loop,
    changes_model,  // in an expression that may only look
    draws_random_number,
    end_time_passed,
    needs_pace,
    operator_line_ignored,
    report_shortened,

    // ---- Data files
    stream_already_open,
    stream_block_ignored,  // it does nothing, because the stream is already open, or is not open
    read_after_failed_open,
    data_file_missing,
    data_file_unreadable,
    data_file_misread,
    data_file_encoding,  // it is not that of the model, but the file is read correctly
    data_file_edited,    // by someone else, before a trainer went back
    file_not_writable,
    file_not_allowed,
    data_lost,

    // ---- Where GPSS World is wrong
    world_fault_corrected,
    world_fault_kept,

    // ---- From a front end
    bad_request,  // the model cannot be run as the user asked
};

// True if the model has met one of simrun's limits, and may have no mistake in it.
constexpr bool is_limit(Code code) {
    return code == Code::fixed_limit || code == Code::out_of_memory || code == Code::too_many_transactions ||
           code == Code::endless_loop;
}

}  // namespace simrun::source
