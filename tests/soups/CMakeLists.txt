cellarium_test(soups cellarium_soups)
