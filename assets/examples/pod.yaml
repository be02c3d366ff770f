# No controller made this pod, but
# its label matches rc/web.
apiVersion: v1
kind: Pod
metadata:
  name: stray
  labels:
    app: web
spec:
  containers:
    - name: web
      image: nginx:1.27
