# Each pod is told its
# index. Index 3 fails in a
# way that no retry mends.
apiVersion: batch/v1
kind: Job
metadata:
  name: shards
spec:
  completionMode: Indexed
  completions: 5
  parallelism: 2
  backoffLimitPerIndex: 2
  podFailurePolicy:
    rules:
      - action: FailIndex
        onExitCodes:
          operator: In
          values: [42]
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: shard
          image: busybox
          command: [sh, -c]
          args:
            - 'sleep 5;
              test $JOB_COMPLETION_INDEX != 3
              || exit 42'
