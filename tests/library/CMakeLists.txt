cellarium_test(library cellarium::core)
