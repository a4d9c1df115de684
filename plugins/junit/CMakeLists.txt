pkg_check_modules(LIBXML2 REQUIRED IMPORTED_TARGET libxml-2.0)
bundled_plugin(junit PkgConfig::LIBXML2)
