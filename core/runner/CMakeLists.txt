find_package(Threads REQUIRED)

cellarium_module(runner cellarium_world Threads::Threads)
