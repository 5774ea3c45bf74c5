# Expectations that rest on plain JMH's result files. Each gives {met, figures} for every line.

def method: .benchmark | split(".")[-1];

def nanos: .primaryMetric.score;

def bytes: .secondaryMetrics["gc.alloc.rate.norm"].score;

def measured: all(type == "number");

def shown: if type == "number" then . * 100 | round / 100 else "?" end;

# Input: the result.json of perf:run, then JMH's files. The two run at different times, and such
# runs differ by about 10% on a shared machine, hence the wide bound on time.
def agreement:
  .[0].rows as $rows
  | .[1:][][]
  | . as $jmh
  | [$rows[] | select(.benchmark == $jmh.benchmark and .threads == $jmh.threads)] as $own
  | ($own | map(select(.metric == "time"))[0].candidate) as $time
  | ($own | map(select(.metric == "alloc"))[0].candidate) as $alloc
  | {
      met: (
        ([$time, $alloc, nanos, bytes] | measured)
        and $time < 1.25 * nanos and nanos < 1.25 * $time
        and ($alloc - bytes | fabs) < 2 + 0.05 * bytes
      ),
      figures: (
        "\(method) threads=\(.threads)"
        + "; ns/op: Abreast \($time | shown), JMH \(nanos | shown)"
        + " +-\(.primaryMetric.scoreError | shown)"
        + "; B/op: Abreast \($alloc | shown), JMH \(bytes | shown)"
      )
    };

# Input: JMH's files, each with both methods. JMH's own allocation leaves a trace above zero.
def overhead:
  .[]
  | map(select(method == "empty"))[0] as $empty
  | map(select(method == "bump"))[0]
  | any(.jvmArgs[]; . == "-Dabreast.stats=off") as $off
  | {
      met: (
        ([nanos, bytes, ($empty | nanos)] | measured)
        and nanos - ($empty | nanos) < (if $off then 1 else 10 end)
        and bytes < 0.01
      ),
      figures: (
        "stats=\(if $off then "off" else "on" end) threads=\(.threads)"
        + "; ns/op: bump \(nanos | shown), empty \($empty | nanos | shown)"
        + "; B/op: bump \(bytes | shown), empty \($empty | bytes | shown)"
      )
    };
