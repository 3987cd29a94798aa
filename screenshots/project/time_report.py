import time

from bench import sample_log
from report import summary

log = sample_log(2000).decode()
began = time.process_time()
summary(log)
print(f"METRIC cpu_ms={(time.process_time() - began) * 1000:.1f}")
