pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)
bundled_plugin(tap PkgConfig::YAML)
