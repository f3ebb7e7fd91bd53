"use strict";(()=>{var n=window.fetch.bind(window);window.fetch=(c,e)=>n(c,{cache:"no-cache",...e});})();
