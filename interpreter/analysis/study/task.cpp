#include "analysis/study/task.hpp"

#include <boost/crc.hpp>
#include <limits>
#include <nlohmann/json.hpp>

#include "analysis/study/study_error.hpp"

namespace simrun::analysis {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Task, scenario, replication, warmup)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Failure, cause, diagnostic, measure, is_limit)

void to_json(nlohmann::json& json, const TaskResult& seen) {
    json = nlohmann::json::array({seen.values, seen.names, seen.growing_queues, seen.warnings, seen.inputs});
    const bool has_more = !seen.unused.empty() || !seen.copy_folders.empty() || seen.has_lost_data;
    if (seen.failure || has_more) {
        json.push_back(seen.failure ? nlohmann::json(*seen.failure) : nlohmann::json());
    }
    if (has_more) {
        json.insert(json.end(), {seen.unused, seen.copy_folders, seen.has_lost_data});
    }
}

void from_json(const nlohmann::json& json, TaskResult& seen) {
    for (const nlohmann::json& value : json.at(0)) {
        seen.values.push_back(value.is_null() ? std::numeric_limits<double>::quiet_NaN() : value.get<double>());
    }
    json.at(1).get_to(seen.names);
    json.at(2).get_to(seen.growing_queues);
    json.at(3).get_to(seen.warnings);
    // The JSON library would convert a fraction or a huge number without checking it.
    for (const auto& [file, checksum] : json.at(4).get_ref<const nlohmann::json::object_t&>()) {
        seen.inputs[file] = checksum.get_ref<const nlohmann::json::number_unsigned_t&>();
    }
    if (json.size() > 5 && !json.at(5).is_null()) {
        seen.failure = json.at(5).get<Failure>();
    }
    if (json.size() > 6) {
        json.at(6).get_to(seen.unused);
        json.at(7).get_to(seen.copy_folders);
        json.at(8).get_to(seen.has_lost_data);
    }
}

namespace {

std::string one_line(const nlohmann::json& json) {
    return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

template <class T>
T decoded(const std::string& text) {
    try {
        return nlohmann::json::parse(text).get<T>();
    } catch (const nlohmann::json::exception& error) {
        throw StudyError(std::string("a record of the study cannot be read: ") + error.what());
    }
}

}  // namespace

std::string encode(const std::vector<Task>& tasks) {
    return one_line(tasks);
}

std::string encode(const std::vector<TaskResult>& results) {
    return one_line(results);
}

std::string encode(const TaskResult& result) {
    return one_line(result);
}

std::vector<Task> decode_tasks(const std::string& text) {
    return decoded<std::vector<Task>>(text);
}

std::vector<TaskResult> decode_results(const std::string& text) {
    return decoded<std::vector<TaskResult>>(text);
}

TaskResult decode_result(const std::string& text) {
    return decoded<TaskResult>(text);
}

std::uint64_t checksum(std::string_view bytes) {
    constexpr std::uint64_t all_ones = ~std::uint64_t{0};
    boost::crc_optimal<64, 0x42F0E1EBA9EA3693, all_ones, all_ones, true, true> crc;  // CRC-64, as in xz
    crc.process_bytes(bytes.data(), bytes.size());
    return crc.checksum();
}

}  // namespace simrun::analysis
