"""Rietkerk and others (2002): with more rain, a dryland's plants form spots, a labyrinth, and then gaps."""
import cellarium

MODEL = """
[parameters]
rain = { value = 1, unit = "mm/d" }
[terms]
uptake = "0.05 * W / (W + 5) * P"
infiltration = "0.2 * O * (P + 5 * 0.2) / (P + 5)"
[fields]
P = { start = "if(random() < 0.01, 50, 0)", rate = "10 * uptake - 0.25 * P + 0.1 * laplace(P)" }
W = { start = "rain / 0.2", rate = "infiltration - uptake - 0.2 * W + 0.1 * laplace(W)" }
O = { start = "rain / 0.04", rate = "rain - infiltration + 100 * laplace(O)" }
"""
study = cellarium.sweep(cellarium.Equations, {"rain": [0.75, 1.0, 1.25]}, 375_000, fields="P",  # 3,000 days
                        model=MODEL, width=128, height=128, spacing=2, dt=0.008)
for rain, plants in zip(study.rain.values, study.P.values):
    print(f"{rain:.2f} mm a day: mean P {plants.mean():.1f} g/m², cover {(plants > 5).mean():.2f}")
study.P.plot(col="rain", cmap="YlGn").fig.savefig("rietkerk.png")
