<<<<<<<< HEAD:web/dist/assets/params-5Eh3yBU6.js
import{J as e}from"./libraries-DY9LSq4Q.js";function t(){let[t,n]=e();return{get:e=>t.get(e)??``,oneOf:(e,n)=>n.find(n=>n===t.get(e)),set(e,t){let r=new URLSearchParams([...new URLSearchParams(location.search)].filter(([e])=>!e.endsWith(`after`)));t?r.set(e,t):r.delete(e),n(r,{replace:!0})}}}export{t};
========
import{K as e}from"./libraries-BvA4-NpL.js";function t(){let[t,n]=e();return{get:e=>t.get(e)??``,oneOf:(e,n)=>n.find(n=>n===t.get(e)),set(e,t){let r=new URLSearchParams([...new URLSearchParams(location.search)].filter(([e])=>!e.endsWith(`after`)));t?r.set(e,t):r.delete(e),n(r,{replace:!0})}}}export{t};
>>>>>>>> 90f2579 (Manage upstreams and members in the UI):web/dist/assets/params-notKoF6q.js
