lesson: 1
id: replace-a-pod
title: Replace a pod
steps:
  - panels: [controller, cluster]
    setup: |
      kubectl apply -f rc.yaml
      sim settle
    say: Delete a [pod](#pod), then press **Step** until nothing is left to do.
    predict:
      question: How many pods will there be in the end?
      choices: [2, 3]
      answer: 3
      pods: app=web
    goals:
      - {text: Pods created, happened: created, atLeast: 1}
      - {text: Ready pods, ready: app=web, is: 3}
    hints:
      - Each pod has a × in its corner.
    solution: |
      kubectl delete $(kubectl get pods -o name | head -1) --wait=false
      sim settle
    why: The controller counted 2, wanted 3, and made up the difference.
