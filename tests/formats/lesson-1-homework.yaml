lesson: 1
id: keep-serving
title: Keep serving
steps:
  - panels: [controller, cluster, editor, terminal]
    open: rc.yaml
    setup: |
      kubectl apply -f rc.yaml -f service.yaml
      sim settle
    predict:
      question: You change `replicas` from 3 to 5. How many pods does the controller create?
      choices: [2, {text: "5 or more", value: 5, atLeast: 5}]
      answer: 2
      happened: created
    say: Change `replicas` to 5 in the file, and apply it.
    goals:
      - {text: Five pods are Ready, ready: app=web, is: 5}
    hints: [The number is near the top., Press Apply and then Play.]
    solution: |
      sed -i 's/replicas: 3/replicas: 5/' rc.yaml
      kubectl apply -f rc.yaml
      sim settle
    given:
      - {text: There is one RC, count: rc, is: 1}
    values:
      made: {happened: created}
    why: It had 3, so it made {made}.
  - setup: |
      sim load web 20
    say: Go down to two pods, and keep serving for half a minute.
    goals:
      - {text: There are two pods, pods: app=web, is: 2}
      - {text: 30 seconds have passed, elapsed: seconds, atLeast: 30}
      - {text: No request fails, failed: requests, atLeast: 1, holds: never}
      - {text: A pod is always Ready, ready: app=web, atLeast: 1, holds: always}
    solution: |
      kubectl scale rc web --replicas=2
      sim run 30s
    why: The Service stopped sending requests to the pods that were to go.
