find_package(TBB REQUIRED)
find_package(Boost REQUIRED)

cellarium_module(base fmt::fmt)
target_link_libraries(cellarium_base PRIVATE TBB::tbb $<BUILD_INTERFACE:Boost::headers>)
