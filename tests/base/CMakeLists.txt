cellarium_test(base cellarium_world)
