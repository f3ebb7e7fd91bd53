from hypothesis import HealthCheck, settings

# Seeded, so that a failure repeats; and no test is timed.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")
