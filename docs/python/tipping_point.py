"""Shrubs outlast the rain that they could grow back in: cover against rain draws a loop."""
import matplotlib.pyplot as plot
import cellarium

study = cellarium.sweep(
    cellarium.Desert, {"seed": [1, 2]}, 85_000, every=1_000,
    preset="evolving", width=64, height=64, land="flat", weather="steady", evaporation=0.006, seepage=0.0012,
    decay=0.0038, bedrock=0.002, sowing=0.3, founder_leaves=1, founder_roots=1, mutation=0, origin=1e-5,
    photosynthesis=0.015, reach=10, longevity=0.9, thirst=1, spread=0.005, ramp=100,
    sun="steady", wilting=0, erosion=0, sand_drift=0,
    schedule={"step": [0, 40_000, 85_000], "rain": [0.001, 0.0001, 0.0011]},
).drop_vars("checksum").mean("seed")
drying, wetting = study.sel(step=slice(0, 40_000)), study.sel(step=slice(40_000, None))
for name, half in ("drying", drying), ("wetting", wetting):
    plot.plot(half.rain, half.life_cover, label=name)
    print(name, round(float(half.swap_dims(step="rain").life_cover.sel(rain=0.0006, method="nearest")), 2))
plot.gca().set(xlabel="rain", ylabel="cover")
plot.legend()
plot.savefig("tipping_point.png")
