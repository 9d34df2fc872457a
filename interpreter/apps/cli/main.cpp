#include <boost/nowide/args.hpp>

#include "apps/cli/application.hpp"
#include "stdlib-blocks/gpss_world.hpp"

int main(int argc, char** argv) {
    const boost::nowide::args in_utf8(argc, argv);
    const simrun::apps::Language language = simrun::stdlib::standard_language();
    return simrun::apps::run_application(language, argc, argv);
}
