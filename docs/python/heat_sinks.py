"""Does a chip run cooler under three fins or under ten?"""
import cellarium

for fins in 3, 10:
    sink = cellarium.Heat(scene="finned-sink", fins=fins)
    sink.advance_until("steady")
    print(f"{fins} fins: {sink.field('temperature').max():.3f} at step {sink.step}")
    sink.save(f"sink-{fins}.png", projection="volume")
