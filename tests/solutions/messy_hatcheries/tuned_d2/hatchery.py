import math

nm=["Clef Fins","Timpani Snapper","Andalusian Brim","Plagal Cod","Fugue Flounder","Modal Bass"]
ab=["CF","TS","AB","PC","FF","MB"]
use=[[100,12,2],[50,9,2],[90,6,2],[100,10,2],[200,12,2],[300,12,6]]
dy=[2,1,0.5,2,2.5,3]
dem=[25,10,15,20,30,50]
pr=[250,350,250,400,550,500]
sn=["fert","fd","slt"]
# fert is in ml
u=[1000,1,1]
mcap=[20000,400,200]
acap=[10000,200,100]
dep=[40,10,0]
sc=[0.1,1,1]
vp={"SL":[0.3,0.1,0.05],"SW":[0.2,0.04,0.25]}
m=mcap[:]
a=acap[:]
c=10000
t=[]
sp=[]

def num(p,d):
    while 1:
        x=input(p).strip()
        if x=="": return d
        try: return int(x)
        except ValueError: print("num pls")

def ls(x,k):
    l=math.ceil(x*dep[k]/(100*u[k]))*u[k]
    return min(l,x)

nq=num("qtrs (8)? ",8)
for q in range(1,nq+1):
    print("Q",q,"bal",c)
    while 1:
        n=num("techs +/- ? ",0)
        if 1<=len(t)+n<=5: break
        print("1-5 only, have",len(t))
    while n>0:
        x=input("nm? ").strip()
        if x=="" or x in t:
            print("bad nm")
            continue
        s=input("spec (CF TS AB PC FF MB or blank)? ").strip().upper()
        t.append(x)
        sp.append(s if s in ab else "-")
        n-=1
    while n<0:
        x=input("rm who? ").strip()
        if x in t:
            sp.pop(t.index(x))
            t.remove(x)
            n+=1
        else: print("no",x)
    print("techs",len(t),*t)
    d=len(t)*45
    rev=0
    for i in range(6):
        print(nm[i],"dem",dem[i],"pr",pr[i],"dys lft",d)
        while 1:
            n=num("qty? ",0)
            if n==0: break
            if n<0 or n>dem[i]:
                print("no, max",dem[i])
                continue
            w=n*dy[i]
            sd=sp.count(ab[i])*45
            if sd>0:
                w=w*2/3
            ok=True
            if w>d+1e-9:
                print("no lab, need",w,"hv",d)
                ok=False
            for k in range(3):
                if n*use[i][k]>m[k]+a[k]:
                    print("no",sn[k],"need",n*use[i][k],"hv",m[k]+a[k])
                    ok=False
            if not ok: continue
            for k in range(3):
                m[k]-=n*use[i][k]
                if m[k]<0:
                    a[k]+=m[k]
                    m[k]=0
            d-=w
            rev+=n*pr[i]
            print("ok",ab[i],n,n*pr[i])
            break
    c+=rev
    print("rev",rev,"bal",c)
    wg=len(t)*500*9
    st=0
    for k in range(3):
        x=m[k]+a[k]-ls(m[k],k)-ls(a[k],k)
        st+=x/u[k]*sc[k]
        print(sn[k],"mn",m[k],"ax",a[k])
    c=c-wg-1500-st
    print("wg",wg,"fx",1500,"stor",st,"bal",c)
    if c<-1e-9:
        print("BUST q",q,c)
        break
    for k in range(3):
        m[k]-=ls(m[k],k)
        a[k]-=ls(a[k],k)
    print("aft dep mn",*m,"ax",*a)
    v=""
    while v not in vp:
        v=input("vend SL=Slippery SW=Scaly? ").strip().upper()
    b=0
    for k in range(3):
        b+=(mcap[k]-m[k]+acap[k]-a[k])/u[k]*vp[v][k]
    if b>c+1e-9:
        print("cant pay",v,b,"hv",c)
        print("BUST q",q)
        break
    c-=b
    m=mcap[:]
    a=acap[:]
    print("restk",v,b)
    print("end q",q,c)
    print()
else:
    print("done",nq,"qtrs fin bal",c)
