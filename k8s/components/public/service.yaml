# A Service of its own, so that whatever leads here can reach no other port.
apiVersion: v1
kind: Service
metadata:
  name: stockade-public
spec:
  selector:
    app.kubernetes.io/name: stockade
  ports:
    - {name: public, port: 80, targetPort: public}
