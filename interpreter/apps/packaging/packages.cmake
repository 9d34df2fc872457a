# Debian packages, one for each install component, so that only those who want MPI or the library get what they need.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The simrun project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME simrun)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS graphviz)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "Runs GPSS World models and E-networks. With the manual and examples.")

set(CPACK_DEBIAN_MPI_PACKAGE_NAME simrun-mpi)
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "simrun (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_MPI_PACKAGE_RECOMMENDS mpi-default-bin)
set(CPACK_DEBIAN_MPI_DESCRIPTION "The simrun-mpi program, which spreads a study over several machines.")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME simrun-dev)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The C++ library, its header and its CMake package.")

# `./dev package` writes this file.
foreach(component program mpi library)
    string(TOUPPER ${component} key)
    install(FILES ${PROJECT_BINARY_DIR}/licences.txt OPTIONAL COMPONENT ${component} RENAME copyright
        DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${CPACK_DEBIAN_${key}_PACKAGE_NAME})
endforeach()

include(CPack)
